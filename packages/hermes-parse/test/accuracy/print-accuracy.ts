import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import {
  fixturePath,
  formatCertainty,
  formatScore,
  hosts,
  readLabels,
  scoreVerdicts,
  userFolder,
} from '@ouroboros-hermes/testkit';
import { scanSkills, type Skill } from '../../src/index.ts';
import { opinionScore, sampleOf, writePrompts } from './opinions.ts';
import { verdictOf } from './verdict.ts';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { prompts: { type: 'string' }, answers: { type: 'string' } },
});
const corpora = positionals.map((folder) => resolve(userFolder(), folder));
const missing = corpora.find((folder) => !existsSync(folder));
if (corpora.length === 0 || missing !== undefined) {
  if (missing !== undefined) console.error(`There is no folder ${missing}.`);
  console.error('Usage: npm run accuracy -- CORPUS_FOLDER... [--prompts DIR] [--answers DIR]');
  console.error('Each holds the repositories that fixtures/labels names, as OWNER/REPOSITORY.');
  process.exit(2);
}

function skillsIn(folder: string): Skill[] {
  return existsSync(join(folder, 'SKILL.md')) ? scanSkills(folder).skills : [];
}

for (const set of ['unseen-skills', 'development-skills', 'hermes-skills']) {
  const labels = readLabels(fixturePath('labels', `${set}.jsonl`));
  const skills = new Map(
    labels.map((label) => {
      // Hermes's own skills come from the pinned release. Any other must be the text that was labelled.
      const skill =
        set === 'hermes-skills'
          ? skillsIn(join(hosts.hermesSource, label.path))[0]
          : corpora
              .flatMap((corpus) => skillsIn(join(corpus, label.source, label.path)))
              .find(({ sha256 }) => sha256 === label.sha256);
      return [label, skill];
    }),
  );
  const present = labels.filter((label) => skills.get(label));
  console.log(`## ${set}: ${present.length} of ${labels.length} found as they were labelled\n`);
  if (values.prompts ?? values.answers) {
    const sample = sampleOf(new Map(present.map((label) => [label, skills.get(label)!])));
    if (values.prompts) writePrompts(sample, resolve(userFolder(), values.prompts));
    if (values.answers) console.log(opinionScore(sample, resolve(userFolder(), values.answers)));
    break;
  }
  if (present.length === 0) continue;
  const score = scoreVerdicts(present, (label) => verdictOf(skills.get(label)!));
  console.log(`${formatScore(score)}\n\n${formatCertainty(score)}\n`);
}
