import type { NextCommand } from '../formats/account.ts';
import { shellCommand } from '../text/shell.ts';

// Commands that hand work to Ouroboros's own loop. On a new host its default back end is Claude,
// and `--runtime` does not move the interview.

const ON_HERMES = 'OUROBOROS_LLM_BACKEND=hermes ooo';

export const RUNTIME_ON: NextCommand = {
  command: 'ooo hermes runtime on',
  reason: "Once, to put Ouroboros's own runs behind the gate of hermes-agent-runner.",
};

/** `goal` is already quoted for the shell. */
export function oooAuto(goal: string, ...flags: string[]): string {
  return [ON_HERMES, 'auto --runtime hermes', ...flags, '--', goal].join(' ');
}

/**
 * In a repository the host works in a worktree of HEAD, which may lack every folder but the top.
 * Its formal evaluation cannot run on Hermes.
 */
export function oooRun(seedFile: string): string {
  const project = '"$(git rev-parse --show-toplevel 2>/dev/null || pwd)"';
  return `${ON_HERMES} run ${shellCommand(seedFile)} --runtime hermes --no-auto-evaluate --project-dir ${project}`;
}
