import { join } from 'node:path';
import type { HandoffDraft, NextCommand } from '@ouroboros-hermes/core';
import { oooAuto, oooRun, RUNTIME_ON } from '@ouroboros-hermes/core/host/loop-commands';
import { shellCommand } from '@ouroboros-hermes/core/text/shell';
import { FILES } from '../handoff-files.ts';

/** What to do with the handoff in `folder`, as seen from where the commands are typed. */
export function nextCommands(
  folder: string,
  { kind, scopes }: Pick<HandoffDraft, 'kind' | 'scopes'>,
  withRunner: boolean,
): NextCommand[] {
  const seed = join(folder, FILES.seed);
  const goal = `"$(${shellCommand('cat', join(folder, FILES.goal))})"`;
  return [
    {
      command: shellCommand('ooo', 'workflow-ir', 'inspect', seed),
      reason: 'Check the Seed, running nothing.',
    },
    ...(kind === 'skill' && withRunner ? [reviewedRun(folder)] : []),
    ...(withRunner ? [RUNTIME_ON] : []),
    kind === 'skill' && !scopes.includes('filesystem:write')
      ? {
          command: oooAuto(goal, '--skip-run'),
          reason:
            'Have Ouroboros refine the goal. In a repository, its own run of that would reject a skill that changes no file.',
        }
      : {
          command: oooAuto(goal),
          reason: 'After review, have Ouroboros refine the goal and run it.',
        },
    {
      command: oooRun(seed),
      reason: 'After review, run the Seed as it stands.',
    },
  ];
}

/** The one that the terminal shows. The others are in the handoff. */
export function firstCommand(
  folder: string,
  { kind }: Pick<HandoffDraft, 'kind'>,
  withRunner: boolean,
): NextCommand {
  if (kind === 'skill' && withRunner) return reviewedRun(folder);
  return {
    command: shellCommand('cat', join(folder, FILES.review)),
    reason: 'Next, read what there is to decide.',
  };
}

function reviewedRun(folder: string): NextCommand {
  return {
    command: shellCommand('ooo', 'hermes', 'run', '--from', folder),
    reason:
      'After review, have hermes-agent-runner run these very files with only the reviewed scopes. Add your request, and --cwd for the workspace.',
  };
}
