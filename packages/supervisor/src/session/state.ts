import type { Scope } from '@ouroboros-hermes/hermes-parse';
import { type GatewayActivity, noActivity, tallyGateway } from './gateway-activity.ts';
import { noTraffic, tallyTraffic, type Traffic } from './traffic.ts';
import { withConfirmed } from '../terms/confirmation.ts';
import type { Grant } from '../terms/grant.ts';
import { addUsage, NO_USAGE, type Usage } from '../terms/usage.ts';
import type { Events, LogRecord, RecordOf, StoredText } from './log/events.ts';

type Latest = { [Type in keyof Events]?: RecordOf<Type> };

/** These move a launch on. The others, such as a host that a command reached, only add detail. */
const STEPS: ReadonlySet<LogRecord['type']> = new Set([
  'turn_started',
  'model_called',
  'tool_allowed',
  'tool_denied',
  'tool_finished',
  'stop_requested',
  'hermes_exited',
]);

export interface Launch {
  start: RecordOf<'launch_started'>;
  /** The newest record of each type, leaving out those of subagents and background reviews. */
  latest: Latest;
  /** The newest step, whoever took it. */
  step: LogRecord | undefined;
  usage: Usage;
  /** The agent's answer or, failing that, the last thing that it said. */
  answer: StoredText | undefined;
  /** What was asked of the agent: the prompt or, in a chat, the first message. */
  task: string;
  denied: RecordOf<'tool_denied'>[];
  refusedHosts: RecordOf<'host_refused'>[];
  outsidePrograms: RecordOf<'program_ran_outside'>[];
  refusedPrograms: RecordOf<'program_refused'>[];
  missingVariables: Map<string, string[]>;
  passedVariables: Set<string>;
  credentials: Set<string>;
  conversations: Set<string>;
  /** Confirmed in a chat, for the rest of the launch. */
  confirmed: Set<Scope>;
  /** The calls that the user said no to, or interrupted. */
  declined: Set<string>;
  scopes: Set<Scope>;
  reads: Set<string>;
  /** What calls named for writing, but for the calls that failed. */
  writes: Set<string>;
  /** For each of those paths, how many calls named it and have not failed. */
  writers: Map<string, number>;
  writesOfCall: Map<string, string[]>;
  contacts: Set<string>;
  changes: Set<string>;
  gateway: GatewayActivity;
  traffic: Traffic;
}

/** All that is known about a session follows from its log, through `applyRecord`. */
export interface SessionState {
  launches: Launch[];
  last: LogRecord | undefined;
  /** The first line of the log that is not as it was written. */
  brokenAt?: number | undefined;
}

export function deriveState(records: readonly LogRecord[]): SessionState {
  const state: SessionState = { launches: [], last: undefined };
  for (const record of records) applyRecord(state, record);
  return state;
}

export function applyRecord(state: SessionState, record: LogRecord): void {
  state.last = record;
  if (record.type === 'launch_started') state.launches.push(newLaunch(record));
  const launch = state.launches.at(-1);
  if (!launch) return;
  tally(launch, record);
  tallyGateway(launch, record);
  tallyTraffic(launch, record);
  if (STEPS.has(record.type)) launch.step = record;
  if ('role' in record && record.role !== 'agent') return;
  Object.assign(launch.latest, { [record.type]: record });
  if ((record.type === 'answered' || record.type === 'model_replied') && record.text.text) {
    launch.answer = record.text;
  }
}

function newLaunch(start: RecordOf<'launch_started'>): Launch {
  return {
    start,
    latest: {},
    step: undefined,
    usage: { ...NO_USAGE },
    answer: undefined,
    task: start.call
      ? [start.call.goal ?? [], start.call.step].flat().join('\n\n')
      : start.prompt.text,
    denied: [],
    refusedHosts: [],
    outsidePrograms: [],
    refusedPrograms: [],
    missingVariables: new Map(),
    passedVariables: new Set(),
    credentials: new Set(),
    conversations: new Set(),
    confirmed: new Set(),
    declined: new Set(),
    scopes: new Set(),
    reads: new Set(),
    writes: new Set(),
    writers: new Map(),
    writesOfCall: new Map(),
    contacts: new Set(),
    changes: new Set(),
    gateway: noActivity(),
    traffic: noTraffic(),
  };
}

function spend({ usage }: Launch, reply: Pick<Events['side_call'], 'usage' | 'cost_usd'>): void {
  addUsage(usage, reply.usage);
  if (reply.cost_usd === null) usage.unpriced_replies++;
  else usage.priced_usd += reply.cost_usd;
}

function countWriters({ writes, writers }: Launch, paths: readonly string[], step: 1 | -1): void {
  for (const path of paths) {
    const left = (writers.get(path) ?? 0) + step;
    writers.set(path, left);
    if (left > 0) writes.add(path);
    else writes.delete(path);
  }
}

function tally(launch: Launch, record: LogRecord): void {
  switch (record.type) {
    case 'hermes_spawned':
      launch.scopes.add('hermes:launch');
      break;
    case 'turn_started':
      launch.task ||= record.text.text;
      launch.conversations.add(record.conversation);
      break;
    case 'model_called':
      launch.usage.turns++;
      launch.conversations.add(record.conversation);
      break;
    case 'model_replied':
      spend(launch, record);
      break;
    case 'side_call':
      spend(launch, record);
      if (record.host) launch.contacts.add(record.host);
      break;
    case 'tool_allowed':
      launch.usage.tool_calls++;
      for (const scope of record.scopes) launch.scopes.add(scope);
      for (const path of record.reads) launch.reads.add(path);
      launch.writesOfCall.set(record.call_id, record.writes);
      countWriters(launch, record.writes, 1);
      break;
    case 'tool_finished':
      if (record.status !== 'ok' || record.failure !== undefined)
        countWriters(launch, launch.writesOfCall.get(record.call_id) ?? [], -1);
      launch.writesOfCall.delete(record.call_id);
      break;
    case 'tool_denied':
      launch.denied.push(record);
      break;
    case 'delivered':
      for (const scope of record.scopes) launch.scopes.add(scope);
      for (const platform of record.platforms) {
        launch.contacts.add(platform);
        launch.changes.add(platform);
      }
      break;
    case 'host_refused':
      launch.refusedHosts.push(record);
      break;
    case 'program_ran_outside':
      launch.outsidePrograms.push(record);
      break;
    case 'program_refused':
      launch.refusedPrograms.push(record);
      break;
    case 'confirmation':
      if (record.answer === 'no' && record.by !== 'timeout') launch.declined.add(record.call_id);
      if (record.answer === 'session')
        for (const scope of record.scopes) launch.confirmed.add(scope);
      break;
    case 'credential_used':
      launch.credentials.add(record.name);
      break;
    case 'variable_passed':
      launch.passedVariables.add(record.name);
      break;
    case 'variables_missing':
      launch.missingVariables.set(record.skill, record.names);
      break;
    default:
  }
}

/** The grant that a launch began with, and what the person has confirmed since. */
export function grantOf({ start, confirmed }: Launch): Grant {
  return confirmed.size === 0 ? start.grant : withConfirmed(start.grant, confirmed);
}

/** The conversation to continue. Hermes has stored it by the time that it calls the model. */
export function conversationOf(launches: readonly Launch[]): string | null {
  return (
    launches.findLast(({ latest }) => latest.model_called)?.latest.model_called?.conversation ??
    null
  );
}
