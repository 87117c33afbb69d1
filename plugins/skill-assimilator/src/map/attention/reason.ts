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

/** Something that makes its concerns more or less pressing. Factors multiply. */
export interface Circumstance extends Reason {
  factor: number;
}

export interface Assessment {
  concerns: (Concern | false | undefined)[];
  circumstances: (Circumstance | false | undefined)[];
}

/** "A, B and 2 more". */
export function some(names: readonly string[], limit = 2): string {
  const more = names.length - limit;
  return names.slice(0, limit).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
