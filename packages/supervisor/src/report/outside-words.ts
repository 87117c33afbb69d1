import type { Launch } from '../session/state.ts';
import { isSuccess } from '../session/traffic.ts';
import type { BlindSpot, RequestLine, RequestRefusal } from '../terms/traffic.ts';
import type { SessionReport } from './schema.ts';
import { some } from './words.ts';

type Network = SessionReport['network'];

const BLIND_WORDS: Record<BlindSpot, string> = {
  opaque_connection: 'encrypted, or not HTTP',
  no_success: 'a write was sent, and no success seen',
  too_many: 'too many to list',
  not_watched: 'no sandbox watched them',
  only_named: 'named by a call, but not seen',
  foreign_tool: 'an MCP or plugin tool',
  outside_sandbox: 'ran outside the sandbox',
};

const REFUSAL_WORDS: Record<Exclude<RequestRefusal, 'scope_not_granted'>, string> = {
  too_large: 'a body over 1 MiB cannot be told from a write',
  other_host: 'the request named another host than the one that it went to',
  unverified:
    "the server's certificate was not verified. If you trust its authority, name that in NODE_EXTRA_CA_CERTS or SSL_CERT_FILE",
};

const FULL_WORDS = {
  hosts: 'The record had no room for more hosts, so new ones were refused.',
  reads: [],
  requests: 'The record had no room for more requests, so new ones with a secret were refused.',
};

/** A host is shown with the requests that carried a secret to it. */
export function contactedWords(network: Network): string {
  const carrying = network.requests.filter(({ secrets }) => secrets.length > 0);
  return withGaps(withRequests(network.systems_contacted, carrying), network.contacts_not_known);
}

/** "none" only where something watched, and saw none. */
export function changedWords(network: Network): string {
  const writes = network.requests.filter(({ status }) => isSuccess(status));
  return withGaps(withRequests(network.systems_changed, writes), network.changes_not_known);
}

export function secretWords(secrets: SessionReport['secrets']): string {
  return secrets
    .map(({ name, brokered, hosts, sent }) =>
      brokered
        ? `${name} (brokered for ${hosts.join(', ')}${sent ? '' : '; not sent'})`
        : `${name} (passed whole)`,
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
    ...[...traffic.full].flatMap((kind) => FULL_WORDS[kind]),
  ];
}

function withRequests(systems: readonly string[], requests: readonly RequestLine[]): string[] {
  return systems.map((system) => {
    const lines = requests
      .filter(({ host }) => host === system)
      .map(({ method, path }) => `${method} ${path}`);
    return lines.length > 0 ? `${system} (${some([...new Set(lines)])})` : system;
  });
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
