import type { Account } from '@ouroboros-hermes/core';
import { SCOPES } from '@ouroboros-hermes/hermes-parse/scopes/scope-table';
import type { Launch } from '../session/state.ts';
import { isSuccess } from '../session/traffic.ts';
import type { BlindSpot } from '../terms/traffic.ts';
import { hasFreeShell } from './enforcement.ts';
import type { SessionReport } from './schema.ts';

// What is known, and what is not, of the systems outside the workspace.

type Systems = Required<
  Pick<
    Account,
    'systems_contacted' | 'systems_changed' | 'contacts_not_known' | 'changes_not_known'
  >
>;
type Gap = [system: string, reason: BlindSpot];

export function systemsOf(launches: readonly Launch[]): Systems {
  const all = (list: 'contacts' | 'changes'): string[] =>
    [...new Set(launches.flatMap((launch) => [...launch[list]]))].sort();
  const gaps = (list: 'contacts' | 'changes'): Systems['changes_not_known'] => {
    const known = all(list);
    const found = launches
      .flatMap((launch) => gapsOf(launch, list))
      .filter(([system, reason]) => reason !== 'only_named' || !known.includes(system));
    const distinct = new Map(found.map((gap) => [gap.join(' '), gap]));
    return [...distinct.values()].map(([system, reason]) => ({ system, reason }));
  };
  return {
    systems_contacted: all('contacts'),
    systems_changed: all('changes'),
    contacts_not_known: gaps('contacts'),
    changes_not_known: gaps('changes'),
  };
}

function gapsOf(launch: Launch, list: 'contacts' | 'changes'): Gap[] {
  const { unseen, named, requests } = launch.traffic;
  const isUnwatched = hasFreeShell(launch) && launch.latest.gate_armed !== undefined;
  const failed = [...requests.values()].filter(
    ({ writes, status }) => writes && !isSuccess(status),
  );
  const gaps: Gap[] = [
    ...(isUnwatched ? [['commands', 'not_watched'] satisfies Gap] : []),
    ...[...named[list]].map((system): Gap => [system, 'only_named']),
    ...unseen,
    ...failed.map(({ host }): Gap => [host, 'no_success']),
  ];
  // The border sees where these go, though not what they do there.
  const isPlaced = ([, reason]: Gap): boolean =>
    ['opaque_connection', 'no_success', 'too_many'].includes(reason);
  return list === 'changes' ? gaps : gaps.filter((gap) => !isPlaced(gap));
}

export function networkReport(
  launches: readonly Launch[],
  { traffic: newest }: Launch,
): SessionReport['network'] {
  const systems = systemsOf(launches);
  const unreached = new Set(launches.flatMap(({ traffic }) => [...traffic.unreached]));
  return {
    ...systems,
    requests: launches.flatMap(({ traffic }) => [...traffic.requests.values()]),
    all_listed: launches.every(({ traffic }) => traffic.full.size === 0),
    refused: newest.refused.map(({ host, method, path, reason, scope }) => ({
      host,
      method,
      path,
      reason,
      scope: scope ?? null,
    })),
    unreached: [...unreached].filter((host) => !systems.systems_contacted.includes(host)),
  };
}

/** The secrets of a launch's commands, and whether they held the value. */
export function secretsReport(launch: Launch): SessionReport['secrets'] {
  const { latest, credentials, scopes, traffic } = launch;
  if (!latest.hermes_identified || !latest.gate_armed) return [];
  const { environment, brokered = [] } = latest.hermes_identified;
  const lent = [...scopes]
    .flatMap((scope) => SCOPES[scope].credentials ?? [])
    .filter((name) => credentials.has(name));
  const sent = new Set([...traffic.requests.values()].flatMap(({ secrets }) => secrets));
  return [...new Set([...environment.secrets, ...lent])].map((name) => {
    const hosts = latest.sandbox_opened && brokered.find((each) => each.name === name)?.hosts;
    return hosts
      ? { name, brokered: true, hosts, sent: sent.has(name) }
      : { name, brokered: false, hosts: [], sent: null };
  });
}
