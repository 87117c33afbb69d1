import { sha256 } from '@ouroboros-hermes/core/hash';
import { printable } from '@ouroboros-hermes/core/text/printable';
import { isWellFormed, type LogRecord, type SessionEvent } from './events.ts';

// A line is a JSON object whose last key, `hash`, is the SHA-256 of the line without that key.
// `previous` holds the hash of the record before it.

const SEAL = /,"hash":"([\da-f]{64})"\}$/;

export interface ChainHead {
  sequence: number;
  hash: string;
}

export const EMPTY_CHAIN: ChainHead = { sequence: 0, hash: '0'.repeat(64) };

export interface Chain {
  records: LogRecord[];
  head: ChainHead;
  /** What follows the last whole record: a write in progress, or one that was cut short. */
  torn: string;
  /** The first line that was changed, removed or put in, counted from 1. */
  brokenAt: number | undefined;
}

export function seal(
  event: SessionEvent,
  head: ChainHead,
  at: Date,
): { record: LogRecord; line: string } {
  const body = { sequence: head.sequence + 1, at: at.toISOString(), ...event, previous: head.hash };
  // JSON reads the escapes back, and the log can be shown in a terminal.
  const text = printable(JSON.stringify(body));
  const hash = sha256(text);
  return { record: { ...body, hash }, line: `${text.slice(0, -1)},"hash":"${hash}"}\n` };
}

/** Reads every record that it can, so that a damaged log still tells what it knows. */
export function readChain(text: string): Chain {
  const chain: Chain = { records: [], head: EMPTY_CHAIN, torn: '', brokenAt: undefined };
  const lines = text.split('\n');
  const unfinished = lines.pop() ?? '';
  let firstUnread: number | undefined;
  for (const [index, line] of lines.entries()) {
    const record = parseRecord(line);
    if (!record) {
      firstUnread ??= index;
      chain.torn += `${line}\n`;
      continue;
    }
    const isExcused = record.type === 'log_repaired' && record.torn_sha256 === sha256(chain.torn);
    if (firstUnread !== undefined && !isExcused) chain.brokenAt ??= firstUnread + 1;
    const isIntact = isAsSealed(record, line);
    if (!isIntact || record.previous !== chain.head.hash) chain.brokenAt ??= index + 1;
    const isUsable = isIntact || isWellFormed(record);
    if (isUsable) chain.records.push(record);
    chain.head = {
      sequence: isUsable ? record.sequence : chain.head.sequence + 1,
      hash: record.hash,
    };
    chain.torn = '';
    firstUnread = undefined;
  }
  chain.torn += unfinished;
  return chain;
}

/** The record on one line, unless it is damaged beyond use. */
export function usableRecord(line: string): LogRecord | undefined {
  const record = parseRecord(line);
  return record && (isAsSealed(record, line) || isWellFormed(record)) ? record : undefined;
}

function isAsSealed(record: LogRecord, line: string): boolean {
  return record.hash === sha256(line.replace(SEAL, '}'));
}

function parseRecord(line: string): LogRecord | undefined {
  if (!SEAL.test(line)) return undefined;
  try {
    return JSON.parse(line) as LogRecord;
  } catch {
    return undefined;
  }
}
