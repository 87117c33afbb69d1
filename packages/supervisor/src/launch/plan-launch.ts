import type { Host } from '@ouroboros-hermes/core/host/host';
import { defaultHermesHome } from '@ouroboros-hermes/hermes-parse/home/hermes-home';
import { requireFreePorts } from '../sandbox/published-ports.ts';
import { MODES } from '../serve/modes/index.ts';
import type { Grant } from '../terms/grant.ts';
import type { LaunchPlan } from '../terms/plan.ts';
import { runnerTrust } from '../terms/trust.ts';
import { grantFor } from './authority.ts';
import { findHermes } from './executable.ts';
import { applyPreset } from './presets/apply.ts';
import { Presets } from './presets/store.ts';
import type { LaunchRequest } from './request.ts';
import { holdToReview, prepareReviewed } from './review/hold-to-review.ts';
import { checkedSecrets } from './secret-flags.ts';

/** Works out what a request is granted, or throws. It starts nothing. */
export async function planLaunch(request: LaunchRequest, host: Host): Promise<LaunchPlan> {
  const { session, preset, ...asked } = request;
  const mode = MODES[request.mode];
  const held = holdToReview(request);
  const settings =
    preset === undefined ? held : applyPreset(held, new Presets(held, host).read(preset));
  const secrets = checkedSecrets(request.secrets, settings.sandbox);
  await requireFreePorts(settings);
  const { narrowing } = settings;
  const grant: Grant = mode.trialScopes
    ? { basis: 'allow', trusted: mode.trialScopes, narrowing, confirmed: [] }
    : grantFor(runnerTrust(host), narrowing, request);
  mode.require?.(grant);
  const { lockfile, trustRoot, userHome, env } = host;
  // Hermes expands no `~` here, and would start a relative path at its own folder.
  const home = env.HERMES_HOME?.trim() ? { HERMES_HOME: defaultHermesHome(host) } : {};
  return {
    ...asked,
    stateDir: session.stateDir,
    sessionId: session.id,
    settings,
    secrets,
    executable: findHermes(settings.hermes, host),
    grant: mode.isService ? { ...grant, attended: true } : grant,
    job: await prepareReviewed({ ...request, settings }, grant),
    ambient: { ...env, ...home },
    trust: { lockfile, trustRoot, userHome },
  };
}
