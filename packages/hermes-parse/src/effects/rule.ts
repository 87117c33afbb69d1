import type { EffectKind } from './analysis.ts';
import type { Doubt } from './scan/doubts.ts';

/** One piece of knowledge. Reports cite its id, so an id never changes its meaning. */
export interface Rule {
  id: string;
  description: string;
  effects: readonly EffectKind[];
  service?: string;
  /** Holds wherever the rule applies. */
  doubt?: Doubt;
}

type Effects = readonly EffectKind[];

export const NOTHING: Effects = [];
export const RUNS: Effects = ['execute'];
export const WRITES: Effects = ['file_write'];
export const ERASES: Effects = ['file_write', 'destructive'];
export const DESTROYS: Effects = ['destructive'];
export const INSTALLS: Effects = ['package_install'];
export const FETCHES: Effects = ['network'];
export const DOWNLOADS: Effects = ['network', 'file_write'];
export const MUTATES: Effects = ['network', 'remote_mutation'];
export const DESTROYS_REMOTELY: Effects = ['network', 'remote_mutation', 'destructive'];

export function rule(id: string, description: string, effects: Effects, service?: string): Rule {
  return { id, description, effects, ...(service && { service }) };
}

export function doubted<Known extends Rule>(known: Known, doubt: Doubt): Known {
  return { ...known, doubt };
}
