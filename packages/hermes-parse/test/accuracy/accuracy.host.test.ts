import {
  fixturePath,
  formatScore,
  hosts,
  readLabels,
  scoreVerdicts,
} from '@ouroboros-hermes/testkit';
import { expect, it } from 'vitest';
import { scanSkills } from '../../src/index.ts';
import { verdictOf } from './verdict.ts';

const labels = readLabels(fixturePath('labels', 'hermes-skills.jsonl'));

it('agrees with the labels of the skills that ship with Hermes', async ({ annotate }) => {
  const { skills } = scanSkills(hosts.hermesSource);
  const score = scoreVerdicts(labels, (label) =>
    verdictOf(skills.find(({ path }) => path === label.path)!),
  );
  await annotate(formatScore(score));

  expect(score.balancedAccuracy).toBeGreaterThanOrEqual(0.92);
  const sure = Object.values(score.certainty).map(({ does }) => does);
  const sum = (key: 'right' | 'given') => sure.reduce((all, each) => all + each[key], 0);
  expect(sum('right') / sum('given')).toBeGreaterThanOrEqual(0.95);
  expect(score.secrets.recall).toBeGreaterThanOrEqual(0.9);
  expect(score.secrets.precision).toBeGreaterThanOrEqual(0.9);
});

it('gives no credit for a verdict that is always the same', () => {
  const verdict = { riskClasses: ['shell_execution', 'destructive'], secrets: [] };
  expect(scoreVerdicts(labels, () => verdict).balancedAccuracy).toBe(0.5);
});
