import type { Skill, SkillContent } from '@ouroboros-hermes/hermes-parse';
import { analyseSkill } from '@ouroboros-hermes/hermes-parse/effects/skill/analyse-skill';
import { withoutLiteralSecrets } from '@ouroboros-hermes/hermes-parse/skills/frontmatter/mask-frontmatter';
import { packAnalysis } from '../cache/stored-analysis.ts';
import { analysedEntry, type Listing } from '../map/subject-entry.ts';

/** All that an analysis rests on, as data that can pass to another thread. */
export interface Job extends Pick<Skill, 'variables' | 'frontmatter'> {
  listing: Listing;
  content: SkillContent;
}

export function analyseJob({ variables, frontmatter, listing, content }: Job): string {
  return packAnalysis({
    ...analysedEntry(variables, listing, analyseSkill(content)),
    frontmatter: withoutLiteralSecrets(frontmatter),
  });
}
