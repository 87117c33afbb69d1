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

/** "A, B and 2 more". */
export function some(names: readonly string[], limit = 2): string {
  const more = names.length - limit;
  return names.slice(0, limit).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
