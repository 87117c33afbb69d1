import { appendFileSync, closeSync, fsyncSync, openSync, readFileSync } from 'node:fs';
import { assertReadableVersion, sha256, systemErrorCode } from '@ouroboros-hermes/core/internal';
import { type Chain, type ChainHead, readChain, seal } from './chain.ts';
import type { LogRecord, SessionEvent } from './events.ts';
import { applyRecord, deriveState, type SessionState } from './state.ts';

export function readLog(path: string): Chain {
  try {
    const chain = readChain(readFileSync(path, 'utf8'));
    for (const record of chain.records) assertReadableVersion(record, path);
    return chain;
  } catch (error) {
    if (systemErrorCode(error) === 'ENOENT') return readChain('');
    throw error;
  }
}

/** Appends to a session's log, and keeps the state that follows from it. Hold the lock first. */
export class SessionLog {
  readonly state: SessionState;
  readonly #descriptor: number;
  #head: ChainHead;
  #mayBeTorn = false;

  constructor(private readonly path: string) {
    this.#descriptor = openSync(path, 'a', 0o600);
    const { records, head, torn } = readLog(path);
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
