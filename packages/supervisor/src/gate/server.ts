import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import * as z from 'zod';
import { GATE_MESSAGES, type Handlers, type MessageType } from './messages.ts';

const HEARTBEAT_MILLISECONDS = 2000;

const envelope = z.object({
  type: z.enum(Object.keys(GATE_MESSAGES) as MessageType[]),
  id: z.number().optional(),
});

/**
 * Serves the one connection that opens with the token, and then stops listening: by the time
 * the agent can run a command, there is no socket left for that command to reach.
 */
export class GateServer {
  readonly token = randomBytes(32).toString('hex');
  readonly #server: Server = createServer((socket) => this.#accept(socket));
  readonly #sockets = new Set<Socket>();
  #gate: Socket | undefined;

  constructor(
    private readonly handlers: Partial<Handlers>,
    private readonly onError: (error: unknown) => void,
  ) {}

  async listen(path: string): Promise<void> {
    await once(this.#server.listen(path), 'listening');
  }

  /** False once all that the gate sent has been read. */
  get isConnected(): boolean {
    return this.#gate?.destroyed === false;
  }

  close(): void {
    this.#server.close();
    for (const socket of this.#sockets) socket.destroy();
  }

  #accept(socket: Socket): void {
    this.#sockets.add(socket);
    // Hermes may be killed at any moment; its exit tells that story.
    const lines = createInterface({ input: socket }).on('error', () => undefined);
    socket.on('error', () => undefined);
    lines.on('line', (line) => {
      if (socket === this.#gate) void this.#answer(socket, line);
      else if (!this.#gate && line.includes(`"${this.token}"`)) this.#admit(socket);
      else socket.destroy();
    });
  }

  #admit(socket: Socket): void {
    this.#gate = socket;
    this.#server.close();
    const heartbeat = setInterval(() => socket.write('\n'), HEARTBEAT_MILLISECONDS);
    socket.on('close', () => clearInterval(heartbeat));
  }

  async #answer(socket: Socket, line: string): Promise<void> {
    let id: number | undefined;
    let reply: unknown;
    try {
      const message: unknown = JSON.parse(line);
      const head = envelope.parse(message);
      id = head.id;
      const handle = this.handlers[head.type] as (message: unknown) => unknown;
      reply = await handle(GATE_MESSAGES[head.type].parse(message));
    } catch (error) {
      // The last line of a Hermes that was killed may be cut short.
      if (!(error instanceof SyntaxError && socket.readableEnded)) this.onError(error);
    }
    // A reply without `allow` is a refusal.
    if (id !== undefined) socket.write(`${JSON.stringify({ ...(reply as object), id })}\n`);
  }
}
