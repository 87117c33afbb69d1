import { openSync } from 'node:fs';
import { WriteStream } from 'node:tty';

export interface Terminal {
  columns: number;
  write(text: string): void;
}

/** The terminal that the user watches, if any. The host holds our streams, so there it is `/dev/tty`. */
export function openTerminal(hosted: boolean): Terminal | undefined {
  if (!hosted) return process.stderr.isTTY ? process.stderr : undefined;
  try {
    return new WriteStream(openSync('/dev/tty', 'w')).on('error', () => undefined);
  } catch {
    return undefined;
  }
}
