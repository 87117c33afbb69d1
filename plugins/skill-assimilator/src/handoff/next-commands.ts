import { join } from 'node:path';
import type { NextCommand } from '@ouroboros-hermes/core';
import { oooAutoFrom, oooRun, RUNTIME_ON } from '@ouroboros-hermes/core/host/loop-commands';
import { shellCommand } from '@ouroboros-hermes/core/text/shell';
import { FILES } from '../handoff-files.ts';

/** What to do with the handoff in `folder`, as seen from where the commands are typed. */
export function nextCommands(folder: string, kind: string, withRunner: boolean): NextCommand[] {
  const seed = join(folder, FILES.seed);
  return [
    {
      command: shellCommand('ooo', 'workflow-ir', 'inspect', seed),
      reason: 'Check the Seed, running nothing.',
    },
    ...(kind === 'skill' && withRunner
      ? [
          {
            command: shellCommand('ooo', 'hermes', 'run', '--from', folder),
            reason:
              'After review, have hermes-agent-runner run these very files with only the reviewed scopes. Add your request, and --cwd for the workspace. To schedule it, give this line to cron with a full path.',
          },
        ]
      : []),
    ...(withRunner ? [RUNTIME_ON] : []),
    {
      command: oooAutoFrom(join(folder, FILES.goal)),
      reason: 'After review, have Ouroboros refine the goal and run it.',
    },
    {
      command: oooRun(seed),
      reason: 'After review, run the Seed as it stands.',
    },
  ];
}
