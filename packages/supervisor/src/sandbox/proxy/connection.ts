import { type Agent, createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { messageOf } from '@ouroboros-hermes/core/errors';
import { type Border, statusOf } from './border.ts';
import { agentOver, pairsOf, SERVER_OPTIONS, tell } from './relay.ts';
import { ignore, join } from './streams.ts';

export interface Destination {
  /** As the record names it. */
  host: string;
  /** Another connection to the same place. */
  open: () => Promise<Socket>;
  /** Readies a connection for requests. */
  secure?: (socket: Socket) => Promise<Socket>;
}

interface Handlers {
  request(incoming: IncomingMessage, response: ServerResponse, agent: Agent): Promise<void>;
  /** Throws if the connection may not turn to another protocol, such as a WebSocket. */
  upgrade?(incoming: IncomingMessage): void;
}

/** Serves the requests of one connection. `server` is used first, and replaced when it closes. */
export function serveRequests(
  client: Socket,
  server: Socket,
  { host, open, secure }: Destination,
  border: Border,
  handlers: Handlers,
): void {
  const unused = [server];
  const connect = async (): Promise<Socket> => {
    const waiting = unused.pop();
    const isOpen = waiting?.readyState === 'open';
    if (!isOpen) waiting?.destroy();
    const socket = isOpen ? Object.assign(waiting, { allowHalfOpen: false }) : await open();
    return secure ? secure(socket) : socket;
  };
  const agent = agentOver(connect);
  const upgrade = async (incoming: IncomingMessage): Promise<void> => {
    handlers.upgrade?.(incoming);
    agent.destroy();
    const socket = await connect();
    const { method, url, httpVersion, rawHeaders } = incoming;
    const lines = pairsOf(rawHeaders).map((pair) => `${pair.join(': ')}\r\n`);
    const head = `${method} ${url} HTTP/${httpVersion}\r\n${lines.join('')}\r\n`;
    client.unshift(Buffer.from(head, 'latin1'));
    joinUnread(client, socket, host, border);
  };
  // A client may send requests without waiting for answers. The server must get them in order.
  let earlier = Promise.resolve();
  const reader = createServer(SERVER_OPTIONS, (incoming, response) => {
    earlier = earlier
      .then(() => (client.destroyed ? undefined : handlers.request(incoming, response, agent)))
      .catch((error: unknown) => tell(response, error));
  });
  reader.on('upgrade', (incoming: IncomingMessage, _client: Socket, head: Buffer) => {
    client.unshift(head);
    upgrade(incoming).catch((error: unknown) =>
      client.end(`HTTP/1.1 ${statusOf(error)} ${messageOf(error)}\r\n\r\n`),
    );
  });
  client.on('error', ignore).once('close', () => {
    agent.destroy();
    unused.pop()?.destroy();
  });
  // A client that has finished sending still gets its answer.
  Object.assign(reader, { httpAllowHalfOpen: true }).emit('connection', client);
  client.resume();
}

/** Once the client sends anything, the record says that it could not be read. */
export function joinUnread(client: Socket, server: Socket, host: string, border: Border): void {
  client.once('data', () => {
    if (border.note?.({ type: 'host_contacted', host, opaque: true }) === false) server.destroy();
  });
  join(client, server);
}
