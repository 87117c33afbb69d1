import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { createInterface } from 'node:readline';

/** Just enough of an IRC server, on loopback, for Hermes's own adapter to talk to one person. */
export class IrcServer {
  /** What the bot has said. */
  readonly heard: string[] = [];
  readonly clients = new Set<Socket>();
  connections = 0;
  readonly #server = createServer((socket) => this.#serve(socket)).unref();

  static async start(): Promise<IrcServer> {
    const server = new IrcServer();
    await once(server.#server.listen(0, '127.0.0.1'), 'listening');
    return server;
  }

  /** A `.env` that enables the platform. */
  get variables(): string {
    const { port } = this.#server.address() as AddressInfo;
    const settings = [
      'SERVER=127.0.0.1',
      `PORT=${port}`,
      'USE_TLS=false',
      'NICKNAME=bot',
      'CHANNEL="#room"',
      'HOME_CHANNEL="#room"',
      'ALLOWED_USERS=visitor',
    ];
    return settings.map((setting) => `IRC_${setting}\n`).join('');
  }

  say(text: string): void {
    for (const client of this.clients) client.write(`:visitor!v@loopback PRIVMSG bot :${text}\r\n`);
  }

  #serve(socket: Socket): void {
    this.connections++;
    this.clients.add(socket);
    socket.on('close', () => this.clients.delete(socket));
    const lines = createInterface({ input: socket }).on('error', () => undefined);
    lines.on('line', (line) => {
      if (line.startsWith('USER ')) socket.write(':loopback 001 bot :Welcome\r\n');
      const said = /^PRIVMSG \S+ :(.*)/.exec(line)?.[1];
      if (said) this.heard.push(said);
    });
  }
}
