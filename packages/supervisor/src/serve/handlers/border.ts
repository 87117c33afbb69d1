import type { Border } from '../../sandbox/proxy/proxy.ts';
import { withConfirmed } from '../../terms/confirmation.ts';
import { hostRefusal } from '../../terms/hosts.ts';
import type { Oversight } from '../oversight.ts';

/** Past this many, hosts are refused, so that a command cannot fill the log with names. */
const MOST_HOSTS = 5000;

/** Decides and records what leaves a launch's sandbox. */
export async function borderOf(oversight: Oversight): Promise<Border> {
  const recorded = new Set<string>();
  return {
    ambient: oversight.plan.ambient,
    variables: {},
    files: [],
    refusalOf(host) {
      const grant = oversight.grant();
      const lent = [...oversight.confirmedCalls.values()].flat();
      return grant ? hostRefusal(host, withConfirmed(grant, lent)) : 'scope_not_granted';
    },
    record(name, reason) {
      const host = oversight.recorder.line(name, 260);
      if (recorded.has(`${host} ${reason}`)) return !oversight.isStopping;
      if (recorded.size >= MOST_HOSTS) return false;
      recorded.add(`${host} ${reason}`);
      return oversight.recorder.record(
        reason ? { type: 'host_refused', host, reason } : { type: 'host_contacted', host },
      );
    },
  };
}
