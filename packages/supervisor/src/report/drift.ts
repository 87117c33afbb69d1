import type { NextCommand } from '@ouroboros-hermes/core';
import { shellCommand } from '@ouroboros-hermes/core/text/shell';
import type { Caller } from './next-commands.ts';

const MOST_CHANGES = 4;

export function driftWords(changes: readonly string[]): string {
  const rest = changes.length > MOST_CHANGES ? ` and ${changes.length - MOST_CHANGES} more` : '';
  return `The original was edited in Hermes since its review (${changes.slice(0, MOST_CHANGES).join(', ')}${rest}); the reviewed copy is what runs.`;
}

export function reviewAgain(source: string, handoff: string, { program }: Caller): NextCommand {
  return {
    command: `${program} ${shellCommand('cron', 'import', source, '--out', handoff)}`,
    reason: 'Import it again, and review that.',
  };
}
