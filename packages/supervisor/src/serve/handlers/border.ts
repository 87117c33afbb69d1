import { join } from 'node:path';
import type { Border, Broker } from '../../sandbox/proxy/border.ts';
import { prepareCertificates } from '../../sandbox/proxy/certificates.ts';
import type { SessionEvent } from '../../session/log/events.ts';
import { withConfirmed } from '../../terms/confirmation.ts';
import { type Grant, isGranted } from '../../terms/grant.ts';
import { hostRefusal, isAmong, plainHost } from '../../terms/hosts.ts';
import type { Oversight } from '../oversight.ts';

/**
 * How many distinct records of each kind a launch keeps, so that a command cannot fill the log.
 * Past that, a new host or a request with a secret is refused, and other requests go unlisted.
 */
const MOST = { hosts: 5000, reads: 2000, requests: 10_000 };

type Crossing = Extract<SessionEvent, { type: `host_${string}` } | { method: string }>;

/** Decides and records what leaves a launch's sandbox. */
export async function borderOf(oversight: Oversight): Promise<Border> {
  const { plan, launch, brokered: secrets } = oversight;
  const note = recorderOf(oversight);
  const grantNow = (): Grant | undefined => {
    const grant = oversight.grant();
    return grant && withConfirmed(grant, [...oversight.confirmedCalls.values()].flat());
  };
  const border: Border = {
    ambient: plan.ambient,
    variables: {},
    files: [],
    refusalOf(host) {
      const grant = grantNow();
      return grant ? hostRefusal(host, grant) : 'scope_not_granted';
    },
    record: (host, reason) =>
      note(
        reason
          ? { type: 'host_refused', host, reason }
          : { type: 'host_contacted', host, opaque: false },
      ),
    note,
  };
  if (secrets.length === 0) return border;

  const bundle = join(launch.start.runtime_folder, 'authorities.pem');
  const { variables, ...certificates } = await prepareCertificates(
    bundle,
    plan.ambient,
    plan.settings.cwd,
  );
  const broker: Broker = {
    ...certificates,
    secrets,
    isGranted(scope) {
      const grant = grantNow();
      return grant !== undefined && isGranted(scope, grant);
    },
    secretsFor: (host) =>
      secrets.filter(({ hosts, scopes }) =>
        scopes
          ? isAmong(host, hosts) && scopes.some((scope) => broker.isGranted(scope))
          : hosts.includes(plainHost(host)),
      ),
  };
  return { ...border, variables, files: [bundle], broker };
}

/** Records each distinct crossing once. False if it may not go ahead. */
function recorderOf(oversight: Oversight): (crossing: Crossing) => boolean {
  const { recorder, launch } = oversight;
  const recorded = new Set<string>();
  const room = { ...MOST };
  return (crossing) => {
    const host = recorder.line(crossing.host, 260);
    const event = {
      ...crossing,
      host,
      ...('path' in crossing && { path: recorder.line(crossing.path) }),
    };
    const key = JSON.stringify(event);
    if (recorded.has(key)) return !oversight.isStopping;
    if (crossing.type === 'write_answered' && launch.traffic.full.has('requests')) return true;
    const kind = kindOf(crossing);
    if (kind && room[kind] === 0) {
      if (!launch.traffic.full.has(kind)) recorder.record({ type: 'record_full', of: kind });
      const isPlain = crossing.type === 'request_sent' && crossing.secrets.length === 0;
      // An unlisted request still needs its host on record.
      const isPlaced = room.hosts > 0 || launch.contacts.has(host);
      return isPlain && isPlaced && !oversight.isStopping;
    }
    if (kind) room[kind]--;
    recorded.add(key);
    return recorder.record(event) && !oversight.isStopping;
  };
}

/** What follows from something that was counted is not counted again. */
function kindOf(crossing: Crossing): keyof typeof MOST | undefined {
  switch (crossing.type) {
    case 'write_answered':
      return undefined;
    case 'host_contacted':
      return crossing.opaque ? undefined : 'hosts';
    case 'request_sent':
      return crossing.writes || crossing.secrets.length > 0 ? 'requests' : 'reads';
    case 'request_refused':
      return 'requests';
    default:
      return 'hosts';
  }
}
