import type { CommandContext } from '@ouroboros-hermes/core';
import { CommandError } from '@ouroboros-hermes/core/errors';
import { defaultSettings } from '@ouroboros-hermes/supervisor/launch/base-settings';
import type { TurnInput } from '../options/options.ts';
import { readPrompt } from '../options/prompt.ts';
import { applyFlags } from '../options/flags.ts';
import { launch, type LaunchResult, type Service } from './launch.ts';
import { newWork } from '@ouroboros-hermes/supervisor/launch/work';

export async function run(
  input: TurnInput,
  context: CommandContext,
  service?: Service,
): Promise<LaunchResult> {
  const { host } = context;
  const defaults = { ...defaultSettings(host.workdir, service?.mode), home: input.home ?? null };
  if (input.from === undefined && input.job !== undefined)
    throw new CommandError('usage', '--job goes with --from HANDOFF.');
  const base =
    input.from === undefined
      ? defaults
      : (await import('@ouroboros-hermes/supervisor/launch/review/start-from')).settingsFrom(
          input.from,
          input.job,
          defaults,
          host,
        );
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
  return launch('run', newWork(host.stateDir, settings, prompt), input, context, service);
}
