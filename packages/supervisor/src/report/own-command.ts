import { shellCommand } from '@ouroboros-hermes/core/text/shell';
import type { Invocation } from '../terms/plan.ts';

// Apart from the next commands, so that listing sessions need not load those.

export type Caller = Pick<Invocation, 'program' | 'state_dir'>;

/** One of our commands, spelled the way that the user calls us. */
export function ownCommand({ program, state_dir }: Caller, ...words: string[]): string {
  return `${program} ${shellCommand(...words, ...(state_dir === null ? [] : ['--state-dir', state_dir]))}`;
}
