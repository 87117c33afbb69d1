import { appendFileSync, statSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { StreamMasker } from '../../policy/secrets/stream-masker.ts';
import type { Recorder } from '../recorder.ts';

/** For each of a session's two streams. */
export const STREAM_BYTES_KEPT = 4 * 2 ** 20;
const TAIL_CHARACTERS = 1500;

/** Keeps a stream's masked text in a file, up to a limit, and counts the rest. */
export class StreamFile {
  readonly #decoder = new StringDecoder('utf8');
  readonly #masker: StreamMasker;
  #room: number;
  #dropped = 0;
  #tail = '';

  constructor(
    private readonly path: string,
    private readonly recorder: Pick<Recorder, 'masker' | 'write'>,
  ) {
    this.#masker = new StreamMasker(recorder.masker);
    this.#room = STREAM_BYTES_KEPT - (statSync(path, { throwIfNoEntry: false })?.size ?? 0);
  }

  push(chunk: Buffer): void {
    if (this.#room <= 0) this.#dropped += chunk.length;
    else this.#append(this.#masker.push(this.#decoder.write(chunk)));
  }

  /** Returns the end of what was kept. */
  close(): string {
    this.#append(this.#masker.end());
    const note = `\n[${this.#dropped} more bytes were not kept]\n`;
    if (this.#dropped > 0) this.recorder.write(() => appendFileSync(this.path, note));
    return this.#tail;
  }

  #append(text: string): void {
    const bytes = Buffer.from(text);
    const kept = bytes.subarray(0, Math.max(this.#room, 0));
    this.#dropped += bytes.length - kept.length;
    if (kept.length === 0) return;
    this.#room -= kept.length;
    this.#tail = (this.#tail + text).slice(-TAIL_CHARACTERS);
    this.recorder.write(() => appendFileSync(this.path, kept));
  }
}
