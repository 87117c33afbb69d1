import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { Server, Socket } from 'node:net';
import { messageOf } from '@ouroboros-hermes/core/errors';
import { bareHost } from './addresses.ts';
import { type Border, statusOf } from './border.ts';
import { carry } from './carry.ts';
import { agentOver, headersOf, readRequest, relay, SERVER_OPTIONS, tell } from './relay.ts';
import { contact, dial, reaching, routeTo, tunnelTo } from './route.ts';
import { halfOpen, ignore } from './streams.ts';

// The sandbox has no network. All that leaves it comes through these listeners.

export type { Border } from './border.ts';

/** With these, the user's proxy says that it did not get through. */
const NOT_THROUGH = new Set([407, 502, 503, 504]);

/** Serves as the HTTP proxy of commands. It sees inside TLS only for the hosts of brokered secrets. */
export function serveProxy(listener: Server, border: Border): void {
  const proxy = createServer(SERVER_OPTIONS, (incoming, response) => {
    forward(incoming, response, border).catch((error: unknown) => tell(response, error));
  });
  proxy.on('connect', ({ url = '' }: IncomingMessage, client: Socket, head: Buffer) => {
    client.on('error', ignore).unshift(head);
    tunnel(url, client, border).catch((error: unknown) =>
      client.end(`HTTP/1.1 ${statusOf(error)} ${messageOf(error)}\r\n\r\n`),
    );
  });
  listener.on('connection', (socket) => proxy.emit('connection', halfOpen(socket)));
}

/** Joins a port inside the sandbox to the same port of this machine. */
export function servePort(listener: Server, port: number, border: Border): void {
  const host = `localhost:${port}`;
  const open = (): Promise<Socket> =>
    contact(host, border, dial({ host: 'localhost', port, autoSelectFamily: true }));
  listener.on('connection', (client) => {
    halfOpen(client).on('error', ignore);
    open().then(
      (server) => carry(client, server, { host, open }, border),
      () => client.destroy(),
    );
  });
}

async function tunnel(authority: string, client: Socket, border: Border): Promise<void> {
  const url = new URL(`http://${authority}`);
  const open = (): Promise<Socket> => tunnelTo(url, border);
  const server = await open();
  client.write('HTTP/1.1 200 Connected\r\n\r\n');
  await carry(client, server, { host: bareHost(url), open }, border);
}

async function forward(
  incoming: IncomingMessage,
  response: ServerResponse,
  border: Border,
): Promise<void> {
  const url = new URL(incoming.url ?? '');
  const host = bareHost(url);
  const { upstream, ...target } = await routeTo(url, false, border);
  const agent = agentOver(() => (upstream ? reaching : contact)(host, border, dial(target)));
  response.once('close', () => agent.destroy());
  const path = url.pathname + url.search;
  const asked = await readRequest(incoming, host, path);
  const headers = { ...headersOf(incoming, 'host'), Host: url.host, ...upstream?.headers };
  const sending = { agent, path: upstream ? url.href : path, headers };
  const status = await relay(asked, response, sending, border);
  if (!upstream) return;
  if (NOT_THROUGH.has(status)) border.note?.({ type: 'host_unreached', host });
  else border.record(host, undefined);
}
