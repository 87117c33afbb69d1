import { appendFileSync, closeSync, fstatSync, mkdirSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import type { AuditEvent } from '../formats/audit-event.ts';
import { writeFileAtomic } from '../output/atomic-file.ts';
import { renderJson } from '../text/json.ts';
import type { Mask } from '../text/mask.ts';

const NEWLINE = 0x0a;

/** A plugin's private record of its runs. The host stores no events for us. */
export class Ledger {
  constructor(
    readonly folder: string,
    private readonly mask: Mask,
  ) {}

  /** One write to a file opened for appending, so concurrent commands never interleave. */
  append(event: AuditEvent): void {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    const descriptor = openSync(join(this.folder, 'audit.jsonl'), 'a+', 0o600);
    try {
      appendFileSync(
        descriptor,
        (endsTorn(descriptor) ? '\n' : '') + renderJson(event, this.mask, 0),
      );
    } finally {
      closeSync(descriptor);
    }
  }

  /** Stores what does not fit in an event, and returns its path within the ledger. */
  store(runId: string, record: object): string {
    const path = join('runs', `${runId}.json`);
    mkdirSync(join(this.folder, 'runs'), { recursive: true, mode: 0o700 });
    writeFileAtomic(join(this.folder, path), renderJson(record, this.mask), {
      mode: 0o600,
      flush: false,
    });
    return path;
  }
}

/** A full disk can leave half a line, which must not spoil the next one. */
function endsTorn(descriptor: number): boolean {
  const { size } = fstatSync(descriptor);
  const last = Buffer.alloc(1);
  return size > 0 && readSync(descriptor, last, 0, 1, size - 1) === 1 && last[0] !== NEWLINE;
}
