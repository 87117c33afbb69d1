import type { Analysis, Effect } from './analysis.ts';
import type { Scope } from '../scopes/scope-table.ts';
import { scopesOf } from './derive-scopes.ts';
import { type RiskClass, riskClassesOf, riskClassOf } from './risk-classes.ts';

export const CERTAINTIES = ['does', 'may'] as const;

/** `does` rests on parsed code or on several lines that different rules cite; `may` on less. */
export type Certainty = (typeof CERTAINTIES)[number];

const LINES_THAT_SETTLE = 3;

/** How sure each of its risk classes is. That nothing was found is never sure. */
export function certaintyOf(
  analysis: Pick<Analysis, 'effects' | 'unanalysed'>,
): Partial<Record<RiskClass, Certainty>> {
  return Object.fromEntries(
    riskClassesOf(analysis).map((name) => [
      name,
      isSettled(name, analysis.effects) ? 'does' : 'may',
    ]),
  );
}

/** The scopes to suggest. A guess is no ground for `system:destructive`: the gate will ask for it. */
export function suggestedScopes(analysis: Pick<Analysis, 'effects'>): Scope[] {
  const destroys = isSettled('destructive', analysis.effects);
  return scopesOf(analysis).filter((scope) => destroys || scope !== 'system:destructive');
}

function isSettled(name: RiskClass, all: readonly Effect[]): boolean {
  const effects = all.filter((effect) => riskClassOf(effect) === name);
  if (effects.some(({ confidence }) => confidence === 'high')) return true;
  // Wording about deleting is too often only talk, and this class unlocks a grant.
  if (name === 'destructive') return false;
  const lines = new Set(effects.map(({ file, line }) => `${file}:${line}`));
  return lines.size >= LINES_THAT_SETTLE && new Set(effects.map(({ rule }) => rule)).size > 1;
}
