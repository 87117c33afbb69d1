import type { CommandContext, CommandResult, Input } from '@ouroboros-hermes/core';
import { CommandError } from '@ouroboros-hermes/core/errors';
import { givenFlags } from '../../options/flags.ts';
import { SCHEDULE_OPTIONS } from '../../options/options.ts';
import { requireUser } from '../../service/outside-launch.ts';

type Action = 'add' | 'list' | 'remove' | 'tick' | 'enable' | 'disable';

export async function schedule(
  {
    action = 'list',
    id,
    ...options
  }: Input<typeof SCHEDULE_OPTIONS> & { action: Action | undefined; id: string | undefined },
  context: CommandContext,
): Promise<CommandResult> {
  const [stray] = givenFlags(SCHEDULE_OPTIONS, options);
  if (action !== 'add' && stray)
    throw new CommandError('usage', `${stray} goes with schedule add.`);
  if (action !== 'remove' && id !== undefined)
    throw new CommandError(
      'usage',
      `Unexpected argument "${id}". Only remove takes an ID; add takes --from and --job.`,
    );
  if (action === 'list') return (await import('./list.ts')).list(context);
  requireUser(`schedule ${action}`, context.host);
  if (action === 'add') return (await import('./add.ts')).add(options, context);
  if (action === 'remove') return (await import('./remove.ts')).remove(id, context);
  if (action === 'tick') return (await import('./tick.ts')).tick(context);
  return (await import('./timer.ts'))[action](context);
}
