import { once } from 'node:events';
import { mkdirSync, unlinkSync } from 'node:fs';
import { type AddressInfo, createServer, type Server, type Socket } from 'node:net';
import { join } from 'node:path';

/**
 * Our listeners for commands. They are on this machine's localhost, where any user could dial
 * them, so a keeper first leaves the port that it will call from in the folder `callers`.
 */
export class Relays {
  readonly #listeners: Server[] = [];
  readonly #connections = new Set<Socket>();
  readonly #closing = new AbortController();
  readonly closed = once(this.#closing.signal, 'abort');

  constructor(readonly callers: string) {
    mkdirSync(callers, { recursive: true, mode: 0o700 });
  }

  /** `serve` gets a listener that has only the announced connections. Returns its port. */
  async open(serve: (listener: Server) => void): Promise<number> {
    const announced = createServer();
    serve(announced);
    const listener = createServer((client) => {
      if (!this.#wasAnnounced(client)) return void client.destroy();
      this.#connections.add(client);
      client.once('close', () => this.#connections.delete(client));
      announced.emit('connection', client);
    });
    this.#listeners.push(listener);
    await once(listener.listen(0, '127.0.0.1'), 'listening');
    return (listener.address() as AddressInfo).port;
  }

  close(): void {
    this.#closing.abort();
    for (const listener of this.#listeners) listener.close();
    for (const connection of this.#connections) connection.destroy();
  }

  #wasAnnounced({ remoteAddress, remotePort, localPort }: Socket): boolean {
    if (remoteAddress !== '127.0.0.1') return false;
    try {
      unlinkSync(join(this.callers, `${remotePort}-${localPort}`));
      return true;
    } catch {
      return false;
    }
  }
}
