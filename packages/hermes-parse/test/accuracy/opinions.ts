import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatScore, type Label, scoreVerdicts } from '@ouroboros-hermes/testkit';
import { certaintyOf } from '../../src/effects/certainty.ts';
import { sha256 } from '../../src/files/sha256.ts';
import { analyseSkill, loadSkillFiles, riskClassesOf, type Skill } from '../../src/index.ts';
import { checkQuotations, readAnswer } from '../../src/opinions/answer.ts';
import { pagesOf } from '../../src/opinions/pages.ts';
import { opinionPrompt } from '../../src/opinions/prompt.ts';
import { weighOpinion } from '../../src/opinions/weigh.ts';
import { maskSecrets } from '../../src/secrets/mask.ts';

const SEED = 'opinion';
const LONGEST = 30;
const OTHERS = 90;

/** The longest skills and a seeded draw of the rest, in an order that tells nothing. */
export function sampleOf(skills: ReadonlyMap<Label, Skill>) {
  const all = [...skills].map(([label, skill]) => {
    const files = loadSkillFiles(skill);
    const bytes = files.files.reduce((sum, { size }) => sum + size, 0);
    return { label, files, bytes, lot: sha256(SEED + skill.sha256), ...pagesOf(skill, files) };
  });
  const byLot = all.toSorted((left, right) => (left.lot < right.lot ? -1 : 1));
  const long = byLot.toSorted((left, right) => right.bytes - left.bytes).slice(0, LONGEST);
  const others = byLot.filter((each) => !long.includes(each)).slice(0, OTHERS);
  return [...long, ...others]
    .toSorted((left, right) => (sha256(left.lot) < sha256(right.lot) ? -1 : 1))
    .map((each, index) => ({
      ...each,
      isLong: long.includes(each),
      name: `${String(index + 1).padStart(3, '0')}.txt`,
    }));
}

type Sample = ReturnType<typeof sampleOf>;

export function writePrompts(sample: Sample, folder: string): void {
  mkdirSync(folder, { recursive: true });
  for (const { name, pages } of sample) writeFileSync(join(folder, name), opinionPrompt(pages));
}

/** Where an answer is missing or unreadable, the rules' verdict stands, as it does for a user. */
export function opinionScore(sample: Sample, folder: string): string {
  const judged = sample.map(({ name, label, files, pages, unread, isLong }) => {
    const file = join(folder, name);
    // The runner reads the reply from its log, where it is masked.
    const given = readAnswer(existsSync(file) ? maskSecrets(readFileSync(file, 'utf8')) : '');
    const checked = checkQuotations(given ?? [], pages);
    const analysis = analyseSkill(files.content);
    const weighed = weighOpinion(checked, unread.length === 0, {
      certainty: certaintyOf(analysis),
      hostility: analysis.hostility,
    });
    const those = (wanted: string) =>
      weighed.flatMap(({ stance, question }) => (stance === wanted ? question : []));
    const rules = riskClassesOf(analysis);
    const both = [...rules.filter((each) => !those('doubts').includes(each)), ...those('adds')];
    const model = checked.flatMap(({ question, answer }) => (answer ? question : []));
    return { label, isLong, given, checked, rules, both, model };
  });
  const score = (among: typeof judged, by: 'rules' | 'both' | 'model') =>
    scoreVerdicts(
      among.map(({ label }) => ({ ...label, secrets: [] })),
      ({ sha256: hash }) => ({
        riskClasses: among.find(({ label }) => label.sha256 === hash)![by],
        secrets: [],
      }),
    );
  const classVerdicts = (key: 'given' | 'checked'): number =>
    judged.flatMap((each) => each[key] ?? []).filter(({ question }) => question in judged[0]!.label)
      .length;

  const groups = {
    all: judged,
    longest: judged.filter(({ isLong }) => isLong),
    others: judged.filter(({ isLong }) => !isLong),
  };
  return [
    `${judged.filter(({ given }) => given).length} of ${judged.length} answers read.`,
    `${classVerdicts('checked')} of ${classVerdicts('given')} quotations found.\n`,
    `${formatScore(score(judged, 'both')).replace(/\n.*secret variables.*/, '')}\n`,
    ...Object.entries(groups).map(([group, among]) => {
      const mean = (by: Parameters<typeof score>[1]) =>
        score(among, by).balancedAccuracy.toFixed(3);
      return `${group} (${among.length}): rules ${mean('rules')}, with the opinion ${mean('both')}, the model alone ${mean('model')}`;
    }),
  ].join('\n');
}
