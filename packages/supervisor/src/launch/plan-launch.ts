import type { Host } from '@ouroboros-hermes/core/host/host';
import { defaultHermesHome } from '@ouroboros-hermes/hermes-parse/home/hermes-home';
import { requireFreePorts } from '../sandbox/published-ports.ts';
import type { LaunchPlan } from '../terms/plan.ts';
import { findHermes } from './executable.ts';
import { termsOf } from './launch-terms.ts';
import type { LaunchRequest } from './request.ts';
import { prepareReviewed } from './review/hold-to-review.ts';
import { checkedSecrets } from './secret-flags.ts';

/** All that a supervisor needs for a request, or throws. It starts nothing. */
export async function planLaunch(request: LaunchRequest, host: Host): Promise<LaunchPlan> {
  const { session, ...asked } = request;
  const { settings, grant } = await termsOf(request, host);
  const secrets = checkedSecrets(request.secrets, settings.sandbox);
  await requireFreePorts(settings);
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
    grant,
    job: await prepareReviewed({ ...request, settings }, grant),
    ambient: { ...env, ...home },
    trust: { lockfile, trustRoot, userHome },
  };
}
