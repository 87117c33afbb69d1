import { randomBytes } from 'node:crypto';
import { mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { shorten } from '@ouroboros-hermes/core/text/words';
import { Masker } from '../policy/secrets/masker.ts';
import type { SessionEvent, StoredText } from '../session/log/events.ts';
import type { SessionLog } from '../session/log/log.ts';
import { LONG_TEXT_FILE, longTextFiles } from '../session/log/long-text.ts';
import type { Session } from '../session/store/store.ts';

const MEBIBYTE = 2 ** 20;

const KEPT = {
  /** Characters of a tool's arguments or result that go into the log. */
  inLog: 4000,
  /** Characters of a prompt or an answer that go into the log. */
  wholeInLog: 200_000,
  /** Characters of a longer text that go into its file. */
  inFile: 1_000_000,
  /** Bytes that one session's files of long texts may hold. */
  inAllFiles: 16 * MEBIBYTE,
} as const;

/** Given up when the disk is full, so that the ending can still be recorded. */
const RESERVE_BYTES = MEBIBYTE / 2;

/** The supervisor's one way to the disk. Text is masked and capped before it gets there. */
export class Recorder {
  readonly masker = new Masker();
  #room = KEPT.inAllFiles;
  #files = 0;

  constructor(
    private readonly session: Session,
    private readonly log: SessionLog,
    secrets: readonly string[],
    private readonly onUnwritable: (error: unknown) => void,
  ) {
    this.masker.learn(secrets);
    mkdirSync(session.path('outputs'), { recursive: true });
    for (const file of longTextFiles(session)) {
      this.#files = Math.max(this.#files, Number(LONG_TEXT_FILE.exec(file)?.[1]));
      this.#room -= statSync(join(session.folder, file)).size;
    }
    // Random, since a file system that compresses would store zeros in no space.
    writeFileSync(session.path('reserve'), randomBytes(RESERVE_BYTES));
  }

  /** False if the event is not on record, in which case the run is being stopped. */
  record(event: SessionEvent): boolean {
    return this.write(() => this.log.append(event));
  }

  write(action: () => unknown): boolean {
    try {
      action();
      return true;
    } catch (error) {
      this.freeReserve();
      this.onUnwritable(error);
      return false;
    }
  }

  freeReserve(): void {
    rmSync(this.session.path('reserve'), { force: true });
  }

  /** One masked line. */
  line(text: string, length = 200): string {
    return shorten(
      this.masker.text(text.slice(0, KEPT.inFile)).trim().replace(/\s+/g, ' '),
      length,
    );
  }

  keepWhole(text: string): StoredText {
    return this.#store(text, text.length, KEPT.wholeInLog);
  }

  keep(text: string, fullLength = text.length): StoredText {
    return this.#store(text, fullLength, KEPT.inLog);
  }

  #store(raw: string, fullLength: number, inLog: number): StoredText {
    // Reads past what is kept, so that a secret across the cut is seen whole.
    const reach = this.#room > 0 ? KEPT.inFile : inLog;
    const masked = this.masker.text(raw.slice(0, reach + 50_000));
    if (masked.length <= inLog && fullLength <= reach) return { text: masked };
    const stored = { text: shorten(masked, inLog), full_length: fullLength };
    const content = Buffer.from(masked.slice(0, KEPT.inFile)).subarray(0, Math.max(this.#room, 0));
    if (content.length === 0) return stored;
    const name = `${++this.#files}.txt`;
    this.#room -= content.length;
    const isKept = this.write(() =>
      writeFileSync(join(this.session.path('outputs'), name), content),
    );
    return isKept ? { ...stored, file: `outputs/${name}` } : stored;
  }
}
