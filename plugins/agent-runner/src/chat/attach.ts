import { isAlive } from '@ouroboros-hermes/supervisor/system/processes/identity';
import type { RecordOf } from '@ouroboros-hermes/supervisor/session/log/events';
import { dial } from './dial.ts';
import { KeyReader } from './keys.ts';
import {
  chatAddress,
  type ChatMessage,
  receive,
  send,
} from '@ouroboros-hermes/supervisor/gate/chat-protocol';
import type { UserTerminal } from './user-terminal.ts';

const CLOCK_MILLISECONDS = 250;

/** `closed`: by the supervisor, which usually means that Hermes has ended. */
export type Parting = 'detached' | 'time_up' | 'replaced' | 'closed';

interface Attachment {
  /** How long to stay, counted from the start of this process. */
  seconds: number;
  /** Shown over a redrawn screen, which scrolls away what was said before. */
  notice: string;
  signal: AbortSignal;
}

/** Joins the user's terminal to a chat. However that ends, the terminal is left as it was. */
export async function attach(
  start: RecordOf<'launch_started'>,
  terminal: UserTerminal,
  { seconds, notice, signal }: Attachment,
): Promise<Parting> {
  const address = chatAddress(start);
  const socket = await dial(address.socket, () => isAlive(start.supervisor) && !signal.aborted);
  if (!socket) return signal.aborted ? 'detached' : 'closed';
  const resize = (): void => send(socket, { type: 'resize', size: terminal.size() });
  let clock: NodeJS.Timeout | undefined;
  try {
    return await new Promise<Parting>((part) => {
      receive(socket, (message: ChatMessage) => {
        if (message.type === 'replaced') part('replaced');
        else if (message.type === 'output') terminal.write(message.text);
        else if (message.text !== '') terminal.redraw(message.text, notice);
      });
      socket.on('close', () => part('closed'));
      send(socket, { type: 'attach', key: address.key, size: terminal.size() });
      const keys = new KeyReader();
      terminal.take((text) => {
        const { typed, detaches } = keys.read(text);
        if (typed !== '') send(socket, { type: 'input', text: typed });
        if (detaches) part('detached');
      });
      process.on('SIGWINCH', resize);
      for (const name of ['SIGHUP', 'SIGQUIT']) process.once(name, () => part('detached'));
      process.stdin.once('close', () => part('detached'));
      signal.addEventListener('abort', () => part('detached'));
      clock = setInterval(() => process.uptime() >= seconds && part('time_up'), CLOCK_MILLISECONDS);
    });
  } finally {
    clearInterval(clock);
    process.off('SIGWINCH', resize);
    socket.destroy();
    terminal.release();
  }
}
