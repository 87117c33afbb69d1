import { hermesTool } from '@ouroboros-hermes/hermes-parse/effects/tools/hermes-tools';
import type { BlindSpot, RequestLine } from '../terms/traffic.ts';
import type { Events, LogRecord, RecordOf } from './log/events.ts';
import type { Launch } from './state.ts';

export interface SentRequest extends RequestLine {
  writes: boolean;
  secrets: string[];
  /** Of a write: the lowest that it was answered with. */
  status: number | null;
}

/** What a launch did to other systems, as far as its log has been read. */
export interface Traffic {
  requests: Map<string, SentRequest>;
  refused: RecordOf<'request_refused'>[];
  unreached: Set<string>;
  /** The kinds of record that reached their limit. */
  full: Set<Events['record_full']['of']>;
  /** What may have been changed where nothing could see, with the reason. */
  unseen: Map<string, BlindSpot>;
  /** What calls say that they reach or change. Only a tool's success makes that known. */
  named: { contacts: Set<string>; changes: Set<string> };
  /** What each running call will have made known if it works. */
  running: Map<string, Pick<RecordOf<'tool_allowed'>, 'tool' | 'contacts' | 'changes'>>;
  /** The provider that each conversation last called. */
  providers: Map<string, string>;
}

const SYSTEMS = ['contacts', 'changes'] as const;

export function noTraffic(): Traffic {
  return {
    requests: new Map(),
    refused: [],
    unreached: new Set(),
    full: new Set(),
    unseen: new Map(),
    named: { contacts: new Set(), changes: new Set() },
    running: new Map(),
    providers: new Map(),
  };
}

export function tallyTraffic(launch: Launch, record: LogRecord): void {
  const { traffic } = launch;
  switch (record.type) {
    case 'host_contacted':
      launch.contacts.add(record.host);
      if (record.opaque !== false) traffic.unseen.set(record.host, 'opaque_connection');
      break;
    case 'host_unreached':
      traffic.unreached.add(record.host);
      break;
    case 'request_sent': {
      const { host, method, path, writes, scope } = record;
      const earlier = traffic.requests.get(keyOf(record, writes));
      const secrets = [...new Set([...(earlier?.secrets ?? []), ...record.secrets])];
      const sent = { host, method, path, writes, secrets, status: earlier?.status ?? null };
      traffic.requests.set(keyOf(record, writes), sent);
      if (scope) launch.scopes.add(scope);
      break;
    }
    case 'write_answered': {
      const sent = traffic.requests.get(keyOf(record, true));
      if (sent) sent.status = Math.min(sent.status ?? Infinity, record.status);
      if (isSuccess(record.status)) launch.changes.add(record.host);
      break;
    }
    case 'request_refused':
      traffic.refused.push(record);
      break;
    case 'record_full':
      traffic.full.add(record.of);
      if (record.of === 'requests') traffic.unseen.set('later writes', 'too_many');
      break;
    case 'program_ran_outside':
      traffic.unseen.set(record.owner, 'outside_sandbox');
      break;
    case 'model_called':
      traffic.providers.set(record.conversation, record.host ?? record.provider);
      traffic.named.contacts.add(record.host ?? record.provider);
      break;
    case 'model_replied':
    case 'model_failed': {
      const provider = traffic.providers.get(record.conversation);
      const hasAnswered = record.type === 'model_replied' || record.status_code !== null;
      if (provider !== undefined && hasAnswered) launch.contacts.add(provider);
      break;
    }
    case 'tool_allowed':
      tallyCall(launch, record);
      break;
    case 'tool_finished': {
      const call = traffic.running.get(record.call_id);
      traffic.running.delete(record.call_id);
      if (call?.tool !== record.tool || !hasWorked(record, call.contacts)) break;
      for (const list of SYSTEMS) for (const system of call[list]) launch[list].add(system);
      break;
    }
    default:
  }
}

/** A form's POST is answered with 302 or 303. Other redirects say that it went to the wrong place. */
export function isSuccess(status: number | null): boolean {
  return status !== null && (status < 300 || status === 302 || status === 303);
}

function tallyCall(launch: Launch, call: RecordOf<'tool_allowed'>): void {
  const { traffic, latest } = launch;
  const { toolset = '', onBackend, relays } = hermesTool(call.tool) ?? {};
  const backend = latest.gate_armed?.backend_host ?? latest.gate_armed?.backend ?? '';
  if (call.scopes.includes('mcp:call') || call.scopes.includes('hermes:plugin-tools')) {
    for (const tool of call.contacts) launch.contacts.add(tool);
    for (const tool of call.changes) traffic.unseen.set(tool, 'foreign_tool');
    return;
  }
  // A page's scripts and forms can change anything that it reaches.
  if (/^(?:browser|computer_use)/.test(toolset)) traffic.unseen.set(toolset, 'outside_sandbox');
  const isCommand = (onBackend ?? relays) && call.scopes.includes('shell:execute');
  // The border has the facts.
  if (isCommand && latest.sandbox_opened) return;
  for (const list of SYSTEMS) for (const system of call[list]) traffic.named[list].add(system);
  // A command can succeed without reaching what it names, but for the machine that it runs on.
  const contacts = call.contacts.filter((system) => system === backend);
  traffic.running.set(call.call_id, isCommand ? { tool: call.tool, contacts, changes: [] } : call);
}

/** A tool that fetches several pages reports success, and an error for each that it did not get. */
function hasWorked(
  { status, failure, result }: RecordOf<'tool_finished'>,
  contacts: readonly string[],
): boolean {
  const mayHideError = contacts.length > 1 && result.full_length !== undefined;
  return status === 'ok' && !failure && !mayHideError && !/"error": ?"[^"]/.test(result.text);
}

function keyOf({ host, method, path }: RequestLine, writes: boolean): string {
  return `${host} ${method} ${path} ${writes}`;
}
