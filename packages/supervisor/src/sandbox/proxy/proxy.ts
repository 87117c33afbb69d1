import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import { connect, type Server, type Socket } from 'node:net';
import { type Duplex, pipeline } from 'node:stream';
import { messageOf } from '@ouroboros-hermes/core/errors';
import type { Environment } from '@ouroboros-hermes/core/host/environment';
import type { HostRefusal } from '../../terms/hosts.ts';
import { addressOf, bareHost, isThisMachine, upstreamFor } from './addresses.ts';

// The sandbox has no network. All that leaves it comes through these listeners.

export interface Border {
  ambient: Environment;
  /** Set for every command. */
  variables: Record<string, string>;
  /** What those variables name, and commands must be able to read. */
  files: string[];
  refusalOf(host: string): HostRefusal | undefined;
  /** False if the attempt could not be recorded, in which case it goes no further. */
  record(host: string, refusal: HostRefusal | undefined): boolean;
}

interface Route {
  host: string;
  port: number;
  upstream?: { headers: Record<string, string> };
}

class Refused extends Error {}

const ignore = (): void => undefined;

/** Serves as the HTTP proxy of commands. It sees where a connection goes, not what TLS carries. */
export function serveProxy(listener: Server, border: Border): void {
  const proxy = createServer({ requestTimeout: 0 }, (incoming, response) => {
    forward(incoming, response, border).catch((error: unknown) => {
      if (response.headersSent) response.destroy();
      else response.writeHead(statusOf(error)).end(`${messageOf(error)}\n`);
    });
  });
  proxy.on('connect', ({ url = '' }: IncomingMessage, client: Duplex, head: Buffer) => {
    client.on('error', ignore);
    tunnel(url, border).then(
      (server) => {
        client.write('HTTP/1.1 200 Connected\r\n\r\n');
        server.write(head);
        join(client, server);
      },
      (error: unknown) => client.end(`HTTP/1.1 ${statusOf(error)} ${messageOf(error)}\r\n\r\n`),
    );
  });
  listener.on('connection', (socket) => proxy.emit('connection', halfOpen(socket)));
}

/** Joins a port inside the sandbox to the same port of this machine. */
export function servePort(listener: Server, port: number, border: Border): void {
  listener.on('connection', (client) => {
    if (!border.record(`localhost:${port}`, undefined)) client.destroy();
    else join(client, connect({ host: 'localhost', port, autoSelectFamily: true }));
  });
}

async function forward(
  incoming: IncomingMessage,
  response: ServerResponse,
  border: Border,
): Promise<void> {
  const url = new URL(incoming.url ?? '');
  const { upstream, ...target } = await routeTo(url, false, border);
  const outgoing = request({
    ...target,
    method: incoming.method,
    path: upstream ? url.href : url.pathname + url.search,
    headers: { ...incoming.headers, host: url.host, ...upstream?.headers },
    agent: false,
  }).on('error', ignore);
  response.once('close', () => outgoing.destroy());
  const [reply] = (await once(incoming.pipe(outgoing), 'response')) as [IncomingMessage];
  pipeline(reply, response.writeHead(reply.statusCode ?? 502, reply.rawHeaders), ignore);
}

async function tunnel(authority: string, border: Border): Promise<Socket> {
  const url = new URL(`http://${authority}`);
  const { upstream, ...target } = await routeTo(url, true, border);
  if (!upstream) {
    const server = connect(target);
    await once(server, 'connect');
    return server;
  }
  const path = `${url.hostname}:${url.port || 80}`;
  const headers = { host: path, ...upstream.headers };
  const asking = request({ ...target, method: 'CONNECT', path, headers, agent: false }).end();
  const [reply, server, head] = (await once(asking, 'connect')) as [
    IncomingMessage,
    Socket,
    Buffer,
  ];
  if (reply.statusCode !== 200) {
    server.destroy();
    throw new Error(`Your proxy answered ${reply.statusCode}`);
  }
  server.unshift(head);
  return server;
}

/** A refused name is never looked up, since a look-up can carry data too. */
async function routeTo(url: URL, isTunnel: boolean, border: Border): Promise<Route> {
  const host = bareHost(url);
  const upstream = upstreamFor(host, isTunnel, border.ambient);
  const refuse = (refusal: HostRefusal): never => {
    border.record(host, refusal);
    throw new Refused(`The Ouroboros sandbox does not let commands reach ${host} (${refusal})`);
  };
  const refusal = isThisMachine(host) ? 'this_machine' : border.refusalOf(host);
  if (refusal) refuse(refusal);
  if (!border.record(host, undefined)) throw new Refused('Ouroboros is stopping this run');
  if (upstream) {
    const login = decodeURIComponent(`${upstream.username}:${upstream.password}`);
    const authorization = {
      'proxy-authorization': `Basic ${Buffer.from(login).toString('base64')}`,
    };
    const headers = login === ':' ? {} : authorization;
    return { host: bareHost(upstream), port: Number(upstream.port || 80), upstream: { headers } };
  }
  const address = await addressOf(host);
  if (isThisMachine(address)) refuse('this_machine');
  return { host: address, port: Number(url.port || 80) };
}

function join(client: Duplex, server: Duplex): void {
  pipeline(halfOpen(client), server, ignore);
  pipeline(halfOpen(server), client, ignore);
}

/** A side that has finished sending may still be waiting for its answer. */
function halfOpen<Stream extends Duplex>(stream: Stream): Stream {
  return Object.assign(stream, { allowHalfOpen: true });
}

function statusOf(error: unknown): number {
  return error instanceof Refused ? 403 : 502;
}
