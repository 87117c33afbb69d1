import { HOSTILITY } from '@ouroboros-hermes/hermes-parse/effects/rules/hostility';
import type { Attention } from './schema.ts';

interface Reason {
  code: string;
  text: string;
}

/** Something that it can do. Points add up. */
export interface Concern extends Reason {
  points: number;
  evidence: Attention['evidence'] | undefined;
}

const CIRCUMSTANCES = ['bundled', 'hub', 'edited', 'agent', 'job', 'inactive'] as const;

/** Something that makes its concerns more or less pressing. Factors multiply. */
export interface Circumstance extends Reason {
  code: (typeof CIRCUMSTANCES)[number];
  factor: number;
}

export interface Assessment {
  concerns: (Concern | false | undefined)[];
  circumstances: (Circumstance | false | undefined)[];
}

export function isCircumstance(code: string | undefined): boolean {
  return CIRCUMSTANCES.some((each) => each === code);
}

export function inactive(text: string): Circumstance {
  return { code: 'inactive', factor: 0.25, text };
}

export function hostilityWords(rule: string): string {
  const description = Object.values(HOSTILITY).find(({ id }) => id === rule)?.description ?? rule;
  return `sign of hostility: ${description.replace(/^./, (first) => first.toLowerCase())}`;
}

/** "A, B and 2 more". */
export function some(names: readonly string[], limit = 2): string {
  const more = names.length - limit;
  return names.slice(0, limit).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
