import type { CommandContext } from '@ouroboros-hermes/core';
import { CommandError } from '@ouroboros-hermes/core/errors';
import type { Host } from '@ouroboros-hermes/core/host/host';
import type { Settings } from '@ouroboros-hermes/supervisor/terms/settings';
import { defaultSettings } from '@ouroboros-hermes/supervisor/launch/base-settings';
import type { TurnInput } from '../options/options.ts';
import { readPrompt } from '../options/prompt.ts';
import { applyFlags } from '../options/flags.ts';
import { carryOut, type LaunchResult, requestOf, type Service } from './launch.ts';
import { newWork } from '@ouroboros-hermes/supervisor/launch/work';

export async function run(
  input: TurnInput,
  context: CommandContext,
  service?: Service,
): Promise<LaunchResult> {
  const { host } = context;
  const settings = await settingsOf(input, host, service);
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
  const request = requestOf(
    'run',
    newWork(host.stateDir, settings, prompt),
    input,
    context,
    service,
  );
  return carryOut(request, input, context, service);
}

/** The defaults or a handoff's settings, with the flags applied. */
export async function settingsOf(
  input: TurnInput,
  host: Host,
  service?: Pick<Service, 'mode'>,
): Promise<Settings> {
  const defaults = { ...defaultSettings(host.workdir, service?.mode), home: input.home ?? null };
  if (input.from === undefined && input.job !== undefined)
    throw new CommandError('usage', '--job goes with --from HANDOFF.');
  const base =
    input.from === undefined
      ? defaults
      : (await import('@ouroboros-hermes/supervisor/launch/review/start-from')).startFrom(
          input.from,
          input.job,
          defaults,
          host,
        ).settings;
  return applyFlags(base, input, host);
}
