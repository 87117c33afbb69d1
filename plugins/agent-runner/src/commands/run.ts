import { type CommandContext, CommandError } from '@ouroboros-hermes/core';
import { defaultSettings } from '@ouroboros-hermes/supervisor/launch/base-settings';
import type { TurnInput } from '../options/options.ts';
import { readPrompt } from '../options/prompt.ts';
import { applyFlags } from '../options/flags.ts';
import { type Service, takeTurn, type TurnResult } from './launch.ts';
import { Session } from '@ouroboros-hermes/supervisor/session/store/store';

export async function run(
  input: TurnInput,
  context: CommandContext,
  service?: Service,
): Promise<TurnResult> {
  const { host } = context;
  const defaults = defaultSettings(host.workdir, service?.command);
  const base =
    input.from === undefined
      ? defaults
      : (await import('@ouroboros-hermes/supervisor/launch/review/start-from')).settingsFrom(input.from, defaults, input, host);
  const settings = applyFlags(base, input, host);
  const { review } = settings;
  const prompt =
    (await readPrompt(input, context.signal)) ??
    (service && '') ??
    (review && `Carry out the ${review.kind} ${review.name}.`);
  if (prompt === undefined)
    throw new CommandError(
      'usage',
      'Missing PROMPT. Give it in quotes, as - on standard input, or with --prompt-file.',
    );
  const session = Session.create(host.stateDir);
  const turn = { session, settings, prompt, isTask: true, resumes: null, earlierLaunches: 0 };
  return takeTurn({ command: 'run', service, ...turn }, input, context);
}
