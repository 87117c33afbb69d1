import { readFileSync } from 'node:fs';
import type { NextCommand } from '@ouroboros-hermes/core';
import { isSameMajor } from '@ouroboros-hermes/core/formats/version';
import { writeFileAtomic } from '@ouroboros-hermes/core/output/atomic-file';
import { shorten } from '@ouroboros-hermes/core/text/words';
import type { Scope } from '@ouroboros-hermes/hermes-parse';
import type { LoopCall, ScheduledFiring } from '../../terms/plan.ts';
import type { EndReason, Status } from '../../terms/stop.ts';
import type { Launch, SessionState } from '../state.ts';
import { logSize, type Session } from './store.ts';

const SUMMARY_VERSION = '1.2';

/** Why a session needs the user. */
export interface Need {
  kind: 'waiting' | 'denied' | 'failed';
  message: string;
  /** What it lacked, and can be given. */
  scopes?: Scope[];
  next_commands: NextCommand[];
}

/** A session's row in a list. */
export interface Summary {
  session_id: string;
  status: Status;
  reason: EndReason | 'log_unreadable' | null;
  /** When the newest launch started. */
  launched_at: string;
  updated_at: string;
  cwd: string;
  title: string;
  /** Of the newest launch. Release 0.1.0 saved none of what follows. */
  denials?: number;
  conversation_ids?: string[];
  call?: LoopCall;
  schedule?: ScheduledFiring;
  /** The reviewed job that it runs, scheduled or not. */
  job?: { id: string; name: string };
  launches?: number;
  /** Absent where that is not known, as while it runs. */
  files_changed?: number;
  need?: Need;
}

export function summarise(session: Session, state: SessionState): Summary | undefined {
  const [first] = state.launches;
  const launch = state.launches.at(-1);
  if (!first || !launch) return undefined;
  const ending = launch.latest.launch_ended;
  const { call } = first.start;
  const { review } = first.start.settings;
  return {
    session_id: session.id,
    status: ending?.status ?? 'running',
    reason: ending?.reason ?? null,
    launched_at: launch.start.at,
    updated_at: (state.last ?? launch.start).at,
    cwd: launch.start.settings.cwd,
    title: titleOf(first.task || first.start.invocation.command),
    denials: denialCount(launch),
    launches: state.launches.length,
    job: review?.job && { id: review.job.id, name: review.name },
    conversation_ids: [
      ...new Set(state.launches.flatMap(({ conversations }) => [...conversations])),
    ],
    schedule: first.start.schedule,
    call: call && {
      ...call,
      goal: call.goal && titleOf(call.goal.split('\n', 1)[0] ?? ''),
      step: titleOf(call.step),
    },
  };
}

export function denialCount({ denied, traffic, refusedHosts }: Launch): number {
  return denied.length + traffic.refused.length + refusedHosts.length;
}

function titleOf(text: string): string {
  return shorten(text.trim().replace(/\s+/g, ' '), 100);
}

/** Written once a launch is wound up, so that a list need not read its log. */
export function saveSummary(session: Session, summary: Summary | undefined): void {
  const saved = {
    schema_version: SUMMARY_VERSION,
    log_bytes: logSize(session),
    summary,
  };
  writeFileAtomic(session.path('summary'), JSON.stringify(saved), { flush: false });
}

/** There only if the newest launch was wound up, and the log is still as it was then. */
export function savedSummary(session: Session): Summary | undefined {
  const saved = readSaved(session);
  return saved?.log_bytes === logSize(session) ? saved.summary : undefined;
}

interface Saved {
  schema_version: string;
  log_bytes: number;
  summary: Summary;
}

/** It only spares reading the log, so one that is damaged or of another major version counts as absent. */
function readSaved(session: Session): Saved | undefined {
  try {
    const saved = JSON.parse(readFileSync(session.path('summary'), 'utf8')) as Saved;
    const { session_id, status, reason, launched_at, updated_at, cwd, title } = saved.summary;
    const isSound =
      isSameMajor(saved.schema_version, SUMMARY_VERSION) &&
      session_id === session.id &&
      [status, reason, launched_at, updated_at, cwd, title].every(
        (each) => typeof each === 'string',
      );
    return isSound && hasSoundParts(saved.summary) ? saved : undefined;
  } catch {
    return undefined;
  }
}

function hasSoundParts({ job, need }: Summary): boolean {
  const texts = [
    ...(job ? [job.id, job.name] : []),
    ...(need ? [need.kind, need.message, ...need.next_commands.map((each) => each.command)] : []),
  ];
  return texts.every((each) => typeof each === 'string');
}
