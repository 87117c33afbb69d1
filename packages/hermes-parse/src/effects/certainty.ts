import type { Analysis, Effect } from './analysis.ts';
import { type RiskClass, riskClassesOf, riskClassOf } from './risk-classes.ts';

export const CERTAINTIES = ['does', 'may'] as const;

/** `does` rests on parsed code or on several lines; `may` on less. */
export type Certainty = (typeof CERTAINTIES)[number];

const LINES_THAT_SETTLE = 3;

/** How sure each of its risk classes is. That nothing was found is never sure. */
export function certaintyOf(
  analysis: Pick<Analysis, 'effects' | 'unanalysed'>,
): Partial<Record<RiskClass, Certainty>> {
  return Object.fromEntries(
    riskClassesOf(analysis).map((name) => [
      name,
      isSettled(analysis.effects.filter((effect) => riskClassOf(effect) === name)) ? 'does' : 'may',
    ]),
  );
}

function isSettled(effects: readonly Effect[]): boolean {
  if (effects.some(({ confidence }) => confidence === 'high')) return true;
  return new Set(effects.map(({ file, line }) => `${file}:${line}`)).size >= LINES_THAT_SETTLE;
}
