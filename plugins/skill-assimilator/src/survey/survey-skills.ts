import { setImmediate } from 'node:timers/promises';
import type { CommandContext } from '@ouroboros-hermes/core';
import type { Skill, SkillFiles } from '@ouroboros-hermes/hermes-parse';
import { loadSkillFiles } from '@ouroboros-hermes/hermes-parse/skills/skill-files';
import { rememberPrinting } from '../cache/cache.ts';
import { unpackAnalysis } from '../cache/stored-analysis.ts';
import type { SkillEntry } from '../map/schema.ts';
import { skillEntry } from '../map/skill-entry.ts';
import { listingOf } from '../map/subject-entry.ts';
import type { Analysts } from './analysts.ts';
import type { Selection } from './select.ts';

/** So that one edited skill at the start is not taken for a first run. */
const PRESUMED_HITS = 2;

/**
 * Reads the skills one at a time, so that a large tree never sits in memory. Only those that the
 * cache does not know are analysed, and the engine loads for the first of them.
 */
export async function surveySkills(
  { scan, skills, cache }: Selection,
  context: CommandContext,
  onFiles: (skill: Skill, files: SkillFiles) => Partial<SkillEntry>,
): Promise<SkillEntry[]> {
  const entries: SkillEntry[] = [];
  let analysts: Analysts | undefined;
  let misses = 0;
  try {
    for (const [index, skill] of skills.entries()) {
      context.progress.update(`Analysing skill ${index + 1} of ${skills.length}: ${skill.id}`);
      const files = loadSkillFiles(skill);
      const circumstances = onFiles(skill, files);
      const listing = listingOf(files);
      // Its frontmatter and description follow from the release and the hash of SKILL.md.
      const key = JSON.stringify([scan.release.version, skill.sha256, listing]);
      const enter = (packed: Buffer): void => {
        entries[index] = unpackAnalysis(packed, (analysed) => {
          const entry = Object.assign(skillEntry(skill, analysed), circumstances);
          if (cache) rememberPrinting(cache, key, entry, analysed);
          return entry;
        });
      };
      const stored = cache?.get(key);
      if (stored === undefined) {
        analysts ??= new (await import('./analysts.ts')).Analysts();
        const { variables, frontmatter } = skill;
        const toCome = ((skills.length - index) * misses++) / (index + PRESUMED_HITS);
        const job = { variables, frontmatter, listing, content: files.content };
        analysts.analyse(job, toCome, (text) => {
          cache?.set(key, text);
          enter(Buffer.from(text));
        });
      } else enter(stored);
      // A signal, like a worker's answer, is only seen between turns of the event loop.
      await setImmediate();
      context.signal.throwIfAborted();
    }
    await analysts?.finish();
    return entries;
  } finally {
    await analysts?.close();
  }
}
