import { appendFileSync, closeSync, fsyncSync, openSync, readFileSync, statSync } from 'node:fs';
import { CommandError, messageOf, systemErrorCode } from '@ouroboros-hermes/core/errors';
import { assertReadableVersion } from '@ouroboros-hermes/core/formats/version';
import { sha256 } from '@ouroboros-hermes/core/hash';
import { isScope } from '@ouroboros-hermes/hermes-parse/scopes/scope-table';
import { type Chain, type ChainHead, readChain, seal } from './chain.ts';
import type { LogRecord, SessionEvent } from './events.ts';
import { applyRecord, deriveState, type SessionState } from '../state.ts';

export const LOG_VERSION = '1.1';

export function readLog(path: string): Chain {
  const chain = readChain(logText(path));
  assertReadable(chain.records, path);
  return chain;
}

export function stateOf({ records, brokenAt }: Chain): SessionState {
  return { ...deriveState(records), brokenAt };
}

/** Refuses what a later release wrote, and this one could only misread. */
export function assertReadable(records: readonly LogRecord[], path: string): void {
  for (const record of records) {
    assertReadableVersion(record, path, LOG_VERSION);
    const trusted: unknown = record.type === 'launch_started' && record.grant?.trusted;
    const unknown = (Array.isArray(trusted) ? trusted.map(String) : []).find(
      (each) => !isScope(each),
    );
    if (unknown === undefined) continue;
    const message = `${path} names the scope "${unknown}", which this runner does not know. Upgrade the runner.`;
    throw new CommandError('unknown_scope', message);
  }
}

function logText(path: string): string {
  try {
    if (!statSync(path).isFile()) throw new Error('it is not a regular file');
    return readFileSync(path, 'utf8');
  } catch (error) {
    if (systemErrorCode(error) === 'ENOENT') return '';
    throw unreadableLog(path, messageOf(error));
  }
}

export function unreadableLog(path: string, cause: string): CommandError {
  return new CommandError(
    'log_unreadable',
    `Cannot read ${path}: ${cause}.\nRestore it, or delete its folder. An export of the session can still be resumed.`,
  );
}

/** Appends to a session's log, and keeps the state that follows from it. Hold the lock first. */
export class SessionLog {
  readonly state: SessionState;
  readonly #descriptor: number;
  #head: ChainHead;
  #mayBeTorn = false;

  constructor(private readonly path: string) {
    const { records, head, torn } = readLog(path);
    this.#descriptor = openSync(path, 'a', 0o600);
    this.state = deriveState(records);
    this.#head = head;
    this.#repair(torn);
  }

  append(event: SessionEvent): LogRecord {
    if (this.#mayBeTorn) this.#repair(readLog(this.path).torn);
    const { record, line } = seal(event, this.#head, new Date());
    this.#mayBeTorn = true;
    appendFileSync(this.#descriptor, line);
    this.#mayBeTorn = false;
    this.#head = record;
    applyRecord(this.state, record);
    return record;
  }

  close(): void {
    fsyncSync(this.#descriptor);
    closeSync(this.#descriptor);
  }

  /** The torn bytes stay where they are, and the next record vouches for them. */
  #repair(torn: string): void {
    if (torn === '') return;
    // The mark keeps a record that lacked only its line break from turning whole after all.
    const ending = torn.endsWith('\n') ? '' : ' [torn]\n';
    appendFileSync(this.#descriptor, ending);
    this.#mayBeTorn = false;
    this.append({ type: 'log_repaired', torn_sha256: sha256(torn + ending) });
  }
}
