import type { Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { RecordOf } from '../session/log/events.ts';
import type { Answer } from '../terms/confirmation.ts';

// What a viewer (the command in the user's terminal) and a chat's supervisor say to each other.

export interface Size {
  columns: number;
  rows: number;
}

export type ViewerMessage =
  | { type: 'attach'; key: string; size: Size }
  /** From a terminal that does not attach. */
  | { type: 'answer'; key: string; question: number; answer: Answer }
  | { type: 'resize'; size: Size }
  | { type: 'input'; text: string };

export type ChatMessage =
  /** Redraws what was on the screen before this viewer came. */
  { type: 'screen'; text: string } | { type: 'output'; text: string } | { type: 'replaced' };

export interface AnswerReply {
  type: 'answered';
  /** False if that question was no longer open. */
  isTaken: boolean;
}

/**
 * Whoever types into a chat can confirm calls, so finding the socket must not be enough. The key
 * is the hash of the launch's first record, which only a reader of our state knows.
 */
export function chatAddress(start: RecordOf<'launch_started'>): { socket: string; key: string } {
  return { socket: join(start.runtime_folder, 'chat.sock'), key: start.hash };
}

export function send(socket: Socket, message: ViewerMessage | ChatMessage | AnswerReply): void {
  if (socket.writable) socket.write(`${JSON.stringify(message)}\n`);
}

/** A message that cannot be handled ends the connection, and nothing else. */
export function receive(socket: Socket, handle: (message: never) => void): void {
  socket.on('error', () => undefined);
  const lines = createInterface({ input: socket }).on('error', () => undefined);
  lines.on('line', (line) => {
    try {
      if (!socket.destroyed) handle(JSON.parse(line) as never);
    } catch {
      socket.destroy();
    }
  });
}
