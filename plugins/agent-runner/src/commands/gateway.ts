import type { CommandContext, CommandResult, Input } from '@ouroboros-hermes/core';
import { grantFor } from '@ouroboros-hermes/supervisor/launch/authority';
import { defaultSettings } from '@ouroboros-hermes/supervisor/launch/base-settings';
import type { GATEWAY_COMMAND_OPTIONS, GATEWAY_OPTIONS } from '../options/options.ts';
import { narrow, scopeList } from '../options/flags.ts';
import type { Service } from './launch.ts';
import { confirmableScopes } from '@ouroboros-hermes/supervisor/terms/confirmation';
import { runnerTrust } from '@ouroboros-hermes/supervisor/terms/trust';
import { follow } from '../watch/follow.ts';
import { patienceOf } from '../watch/outcome.ts';
import { confirmsAtTerminal } from '../watch/question.ts';
import { confirmAndResume } from './confirm-and-resume.ts';
import { resume } from './resume.ts';
import { run } from './run.ts';

const GATEWAY = 'hermes:gateway';

/** A gateway takes these from Hermes's configuration, and from its messages. */
export const NOT_CHOSEN_HERE = {
  prompt: undefined,
  promptFile: undefined,
  model: undefined,
  provider: undefined,
  skills: [],
  bundle: [],
  toolsets: [],
  from: undefined,
  job: undefined,
  amend: [],
  deliver: false,
};

export async function gateway(
  { id, wait, ...options }: Input<typeof GATEWAY_COMMAND_OPTIONS> & { id: string | undefined },
  context: CommandContext,
): Promise<CommandResult> {
  const confirm = [...options.confirm];
  const question = { evidence: [], action: 'start' };
  if (
    lacksOnlyConfirmation(options, context) &&
    (await confirmsAtTerminal([GATEWAY], question, options, context))
  )
    confirm.push(GATEWAY);
  const input = { ...options, ...NOT_CHOSEN_HERE, confirm };
  const service: Service = {
    mode: 'gateway',
    stay: (session, offset) =>
      follow(session, context, {
        offset,
        seconds: patienceOf(input, context.host),
        outlastsCancel: true,
        until: wait ? undefined : 'gateway_started',
      }),
  };
  const launched =
    id === undefined ? run(input, context, service) : resume({ ...input, id }, context, service);
  return confirmAndResume(await launched, input, context, service);
}

function lacksOnlyConfirmation(
  options: Input<typeof GATEWAY_OPTIONS>,
  { host }: CommandContext,
): boolean {
  const narrowing = narrow(defaultSettings(host.workdir).narrowing, options);
  const asked = {
    allow: scopeList('--allow', options.allow),
    confirm: scopeList('--confirm', options.confirm),
  };
  return confirmableScopes(grantFor(runnerTrust(host), narrowing, asked)).includes(GATEWAY);
}
