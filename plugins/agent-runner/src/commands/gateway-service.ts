import type { CommandContext, CommandResult, Input } from '@ouroboros-hermes/core';
import { CommandError } from '@ouroboros-hermes/core/errors';
import { view } from '@ouroboros-hermes/core/terminal/view';
import { defaultHermesHome } from '@ouroboros-hermes/hermes-parse/home/hermes-home';
import { findHermes } from '@ouroboros-hermes/supervisor/launch/executable';
import { termsOf } from '@ouroboros-hermes/supervisor/launch/launch-terms';
import { checkedSecrets } from '@ouroboros-hermes/supervisor/launch/secret-flags';
import { newWork } from '@ouroboros-hermes/supervisor/launch/work';
import { grantedScopes } from '@ouroboros-hermes/supervisor/terms/grant';
import { flagWords, givenFlags } from '../options/flags.ts';
import { GATEWAY_COMMAND_OPTIONS } from '../options/options.ts';
import { adviceView, installTask, removeTask } from '../service/keepers.ts';
import { requireUser } from '../service/outside-launch.ts';
import { ownCall, taskName } from '../service/task.ts';
import { NOT_CHOSEN_HERE } from './gateway.ts';
import { requestOf } from './launch.ts';
import { settingsOf } from './run.ts';

type Options = Input<typeof GATEWAY_COMMAND_OPTIONS>;

export async function gatewayService(
  action: 'enable' | 'disable',
  options: Options,
  context: CommandContext,
): Promise<CommandResult> {
  const { host } = context;
  requireUser(`gateway ${action}`, host);
  const name = taskName('gateway', host);
  const [stray] = givenFlags(GATEWAY_COMMAND_OPTIONS, options).filter(
    (flag) => action === 'disable' || flag.startsWith('--detach'),
  );
  if (stray) throw new CommandError('usage', `${stray} does not go with gateway ${action}.`);
  if (action === 'enable') return enable(name, options, context);

  const removed = removeTask(name, host);
  const words = removed.includes('systemd')
    ? 'The gateway is stopped, and will not start at boot.'
    : `${removed.length > 0 ? 'The gateway will not start at boot' : 'No gateway starts at boot'}. To end one that is running, use stop.`;
  return { document: { enabled: false, removed }, view: () => [view.paragraph(words)] };
}

async function enable(
  name: string,
  options: Options,
  context: CommandContext,
): Promise<CommandResult> {
  const { host, audit } = context;
  const input = { ...options, ...NOT_CHOSEN_HERE };
  const service = { mode: 'gateway' } as const;
  const asked = await settingsOf(input, host, service);
  const request = requestOf('gateway', newWork(host.stateDir, asked, ''), input, context, service);
  // Nobody sees a refusal at boot, so it must come now.
  const { settings, grant } = await termsOf(request, host);
  checkedSecrets(request.secrets, settings.sandbox);

  const fixed = {
    ...options,
    cwd: settings.cwd,
    home: settings.home ?? defaultHermesHome(host),
    hermes: findHermes(settings.hermes, host),
    wait: true,
  };
  const { words, variables } = ownCall(host, [
    'gateway',
    ...flagWords(GATEWAY_COMMAND_OPTIONS, fixed, host),
  ]);
  const installed = installTask(
    {
      name,
      description: "Hermes's gateway, under a grant",
      when: 'at_boot',
      words,
      variables: { ...variables, PATH: host.env.PATH ?? '' },
    },
    host,
  );
  audit.permissionUsed('hermes:gateway');
  audit.answer({ files_written: [installed.place] });
  const scopes = grantedScopes(grant);
  const starts = installed.kept_by === 'systemd' ? 'now and at every boot' : 'at every boot';
  return {
    document: { enabled: true, ...installed, scopes },
    view: () => [
      view.paragraph(`The gateway starts ${starts}, from ${installed.place}.`),
      view.paragraph(`Its grant, while that is trusted: ${scopes.join(', ')}.`),
      ...adviceView(installed),
    ],
  };
}
