import { renderJson } from '@ouroboros-hermes/core/text/json';
import type { Skill, SkillContent } from '@ouroboros-hermes/hermes-parse';
import { analyseSkill } from '@ouroboros-hermes/hermes-parse/effects/skill/analyse-skill';
import { maskSecrets } from '@ouroboros-hermes/hermes-parse/secrets/mask';
import { withoutLiteralSecrets } from '@ouroboros-hermes/hermes-parse/skills/frontmatter/mask-frontmatter';
import type { AnalysedSkill } from '../map/skill-entry.ts';
import { analysedEntry, type Listing } from '../map/subject-entry.ts';

/** All that an analysis rests on, as data that can pass to another thread. */
export interface Job extends Pick<Skill, 'variables' | 'frontmatter'> {
  listing: Listing;
  content: SkillContent;
}

/** An `AnalysedSkill` as masked JSON. Unlike the analysis, that keeps no file's text alive. */
export function analyseJob({ variables, frontmatter, listing, content }: Job): string {
  const analysed: AnalysedSkill = {
    ...analysedEntry(variables, listing, analyseSkill(content)),
    frontmatter: withoutLiteralSecrets(frontmatter),
  };
  return renderJson(analysed, maskSecrets, 0);
}
