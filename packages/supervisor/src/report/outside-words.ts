import type { Launch } from '../session/state.ts';
import { isSuccess } from '../session/traffic.ts';
import type { BlindSpot, RequestLine, RequestRefusal } from '../terms/traffic.ts';
import type { SessionReport } from './schema.ts';
import { some } from './words.ts';

type Network = SessionReport['network'];

const BLIND_WORDS: Record<BlindSpot, string> = {
  opaque_connection: 'encrypted, or not HTTP',
  no_success: 'a write was sent, and no success seen',
  not_watched: 'no sandbox watched them',
  only_named: 'named by a call',
  foreign_tool: 'an MCP or plugin tool',
  outside_sandbox: 'ran outside the sandbox',
};

const REFUSAL_WORDS: Record<Exclude<RequestRefusal, 'scope_not_granted'>, string> = {
  too_large: 'a body over 1 MiB cannot be told from a write',
  other_host: 'the request named another host than the one that it went to',
  unverified:
    "the server's certificate was not verified. If you trust its authority, name that in NODE_EXTRA_CA_CERTS or SSL_CERT_FILE",
};

export function contactedWords({ systems_contacted, contacts_not_known }: Network): string {
  return withGaps(systems_contacted, contacts_not_known);
}

/** "none" only where something watched, and saw none. */
export function changedWords({ systems_changed, changes_not_known, requests }: Network): string {
  const seen = systems_changed.map((system) => {
    const writes = requests
      .filter(({ host, status }) => host === system && isSuccess(status))
      .map(({ method, path }) => `${method} ${path}`);
    return writes.length > 0 ? `${system} (${some([...new Set(writes)])})` : system;
  });
  return withGaps(seen, changes_not_known);
}

export function secretWords(secrets: SessionReport['secrets']): string {
  return secrets
    .map(({ name, brokered, hosts }) =>
      brokered ? `${name} (brokered for ${hosts.join(', ')})` : `${name} (passed whole)`,
    )
    .join(', ');
}

export function borderWarnings({ traffic }: Launch): string[] {
  const byWhy = new Map<string, RequestLine[]>();
  for (const request of traffic.refused) {
    const { reason, scope } = request;
    const why = reason === 'scope_not_granted' ? `writing needs ${scope}` : REFUSAL_WORDS[reason];
    if (!byWhy.has(why)) byWhy.set(why, []);
    byWhy.get(why)?.push(request);
  }
  const spelled = ({ method, host, path }: RequestLine): string => `${method} ${host}${path}`;
  return [
    ...[...byWhy].map(([why, lines]) => `The sandbox refused ${some(lines.map(spelled))}: ${why}.`),
    ...[...traffic.full]
      .filter((kind) => kind !== 'reads')
      .map((kind) => `The record had no room for more ${kind}, so new ones were refused.`),
  ];
}

function withGaps(known: readonly string[], gaps: Network['changes_not_known']): string {
  if (gaps.length === 0) return some(known);
  const unknown = Object.entries(BLIND_WORDS).flatMap(([kind, words]) => {
    const systems = gaps.filter(({ reason }) => reason === kind).map(({ system }) => system);
    return systems.length > 0 ? `${some(systems)} (${words})` : [];
  });
  return [...(known.length > 0 ? [some(known)] : []), `not known: ${unknown.join('; ')}`].join(
    '; ',
  );
}
