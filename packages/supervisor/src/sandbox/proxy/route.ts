import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { connect, type NetConnectOpts, type Socket } from 'node:net';
import type { HostRefusal } from '../../terms/hosts.ts';
import { addressOf, bareHost, isThisMachine, upstreamFor } from './addresses.ts';
import { type Border, mustBeRecorded, Refused } from './border.ts';
import { ignore } from './streams.ts';

export interface Route {
  host: string;
  port: number;
  /** Set where the address is that of the user's own proxy. */
  upstream?: { headers: Record<string, string> };
}

/** A refused name is never looked up, since a look-up can carry data too. */
export async function routeTo(url: URL, isTunnel: boolean, border: Border): Promise<Route> {
  const host = bareHost(url);
  admit(host, border);
  const upstream = upstreamFor(host, isTunnel, border.ambient);
  if (upstream) {
    const login = decodeURIComponent(`${upstream.username}:${upstream.password}`);
    const authorization = {
      'proxy-authorization': `Basic ${Buffer.from(login).toString('base64')}`,
    };
    const headers = login === ':' ? {} : authorization;
    return { host: bareHost(upstream), port: Number(upstream.port || 80), upstream: { headers } };
  }
  const address = await reaching(host, border, addressOf(host));
  if (isThisMachine(address)) refuse(host, 'this_machine', border);
  return { host: address, port: Number(url.port || 80) };
}

export function admit(host: string, border: Border): void {
  const refusal = isThisMachine(host) ? 'this_machine' : border.refusalOf(host);
  if (refusal) refuse(host, refusal, border);
}

/** A connection to the URL's host and port, through the user's proxy if there is one. */
export async function tunnelTo(url: URL, border: Border): Promise<Socket> {
  const { upstream, ...target } = await routeTo(url, true, border);
  const opening = upstream ? tunnelThrough(target, upstream.headers, url) : dial(target);
  return contact(bareHost(url), border, opening);
}

export async function dial(target: NetConnectOpts): Promise<Socket> {
  const socket = connect({ ...target, noDelay: true }).on('error', ignore);
  await once(socket, 'connect');
  return socket;
}

/** A host counts as contacted only once the connection stands. */
export async function contact(
  host: string,
  border: Border,
  opening: Promise<Socket>,
): Promise<Socket> {
  const socket = await reaching(host, border, opening);
  const isRecorded = border.record(host, undefined);
  if (!isRecorded) socket.destroy();
  mustBeRecorded(isRecorded);
  return socket;
}

export async function reaching<Value>(
  host: string,
  border: Border,
  step: Promise<Value>,
): Promise<Value> {
  try {
    return await step;
  } catch (error) {
    border.note?.({ type: 'host_unreached', host });
    throw error;
  }
}

async function tunnelThrough(
  proxy: Route,
  login: Record<string, string>,
  url: URL,
): Promise<Socket> {
  const path = `${url.hostname}:${url.port || 80}`;
  const headers = { host: path, ...login };
  const asking = request({ ...proxy, method: 'CONNECT', path, headers, agent: false }).end();
  const [reply, server, head] = (await once(asking, 'connect')) as [
    IncomingMessage,
    Socket,
    Buffer,
  ];
  if (reply.statusCode !== 200) {
    server.destroy();
    throw new Error(`Your proxy answered ${reply.statusCode}`);
  }
  server.on('error', ignore).unshift(head);
  return server;
}

function refuse(host: string, refusal: HostRefusal, border: Border): never {
  border.record(host, refusal);
  throw new Refused(`The Ouroboros sandbox does not let commands reach ${host} (${refusal})`);
}
