import type { CommandContext, CommandResult } from '@ouroboros-hermes/core';
import { termsOf } from '@ouroboros-hermes/supervisor/launch/launch-terms';
import { newWork } from '@ouroboros-hermes/supervisor/launch/work';
import { dryRunOf, dryRunView } from '@ouroboros-hermes/supervisor/report/dry-run';
import { givenFlags } from '../options/flags.ts';
import { TURN_OPTIONS, type TurnInput } from '../options/options.ts';
import { requestOf } from './launch.ts';
import { settingsOf } from './run.ts';

export async function dryRun(input: TurnInput, context: CommandContext): Promise<CommandResult> {
  const { host } = context;
  const asked = await settingsOf(input, host);
  const request = requestOf('run', newWork(host.stateDir, asked, ''), input, context);
  const given = new Set(givenFlags(TURN_OPTIONS, input));
  const report = dryRunOf(await termsOf(request, host), asked, given);
  return { document: report, view: () => dryRunView(report, host) };
}
