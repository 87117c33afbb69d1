import { once } from 'node:events';
import { Agent, type IncomingMessage, request, type ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { pipeline } from 'node:stream';
import { messageOf } from '@ouroboros-hermes/core/errors';
import type { Scope } from '@ouroboros-hermes/hermes-parse';
import type { RequestLine } from '../../terms/traffic.ts';
import { isRead, MOST_INSPECTED, needsBody } from './access.ts';
import { type Border, mustBeRecorded, statusOf } from './border.ts';
import { ignore, readUpTo } from './streams.ts';

const maxHeaderSize = 128 * 1024;

export const SERVER_OPTIONS = {
  requestTimeout: 0,
  keepAliveTimeout: 0,
  requireHostHeader: false,
  maxHeaderSize,
};

/** These speak of one connection, and each side has its own. */
const OF_ONE_HOP = ['connection', 'keep-alive', 'proxy-connection', 'expect'];

export type Headers = Record<string, string | string[]>;

/** A request, read as far as it takes to tell what it does. */
export interface Asked {
  incoming: IncomingMessage;
  line: RequestLine;
  writes: boolean;
  /** What was read of its body. */
  start: Buffer;
}

interface Sending {
  agent: Agent;
  path: string;
  headers: Headers;
  /** The secrets that it carries, by name, and the scope that let it write. */
  brokered?: { secrets: string[]; scope?: Scope };
  passOn?: (reply: IncomingMessage, response: ServerResponse) => void;
}

export async function readRequest(
  incoming: IncomingMessage,
  host: string,
  target: string,
): Promise<Asked> {
  const { method = '', headersDistinct: headers } = incoming;
  const head = { host, method, target, headers };
  const start = needsBody(head) ? await readUpTo(incoming, MOST_INSPECTED) : Buffer.alloc(0);
  const writes = !(await isRead(head, start));
  return { incoming, line: lineOf(host, method, target), writes, start };
}

export function lineOf(host: string, method: string, target: string): RequestLine {
  return { host, method, path: target.replace(/[?#].*/s, '') };
}

/** Sends a request once it is on record, and streams the answer back. Resolves to its status. */
export async function relay(
  { incoming, line, writes, start }: Asked,
  response: ServerResponse,
  { brokered = { secrets: [] }, passOn = passWhole, ...options }: Sending,
  border: Border,
): Promise<number> {
  const outgoing = request({ ...options, method: line.method, setHost: false, maxHeaderSize });
  outgoing.on('error', ignore);
  response.once('close', () => response.writableFinished || outgoing.destroy());
  try {
    await once(outgoing, 'socket');
    mustBeRecorded(border.note?.({ type: 'request_sent', ...line, writes, ...brokered }));
    if (start.length > 0) outgoing.write(start);
    const [reply] = (await once(incoming.pipe(outgoing), 'response')) as [IncomingMessage];
    const status = reply.statusCode ?? 502;
    if (writes) border.note?.({ type: 'write_answered', ...line, status });
    passOn(reply, response);
    return status;
  } catch (error) {
    outgoing.destroy();
    // The server closed an idle connection just then. Clients know what to do about that.
    if (outgoing.reusedSocket && (error as NodeJS.ErrnoException).code === 'ECONNRESET')
      response.destroy();
    throw error;
  }
}

function passWhole(reply: IncomingMessage, response: ServerResponse): void {
  answer(response, reply.statusCode, reply.statusMessage, headersOf(reply, 'transfer-encoding'));
  pipeline(reply, response, ignore);
}

/** The head goes at once, since the body of an event stream may be long in coming. */
export function answer(
  response: ServerResponse,
  status = 502,
  message: string | undefined,
  headers: Headers,
): void {
  // Unlike flushHeaders, this keeps the bytes of a header that is not ASCII.
  response.writeHead(status, message, headers).write('', 'latin1');
}

export function tell(response: ServerResponse, error: unknown): void {
  if (response.headersSent) return void response.destroy();
  response.req.resume();
  response.writeHead(statusOf(error), { 'content-type': 'text/plain' });
  response.end(`${messageOf(error)}\n`);
}

/** The headers to pass on, spelled as they came, less those named in lower case. */
export function headersOf({ rawHeaders }: IncomingMessage, ...dropped: string[]): Headers {
  const headers = new Map<string, [string, string | string[]]>();
  for (const [name, value] of pairsOf(rawHeaders)) {
    const key = name.toLowerCase();
    if (OF_ONE_HOP.includes(key) || dropped.includes(key)) continue;
    const earlier = headers.get(key);
    headers.set(key, earlier ? [earlier[0], [earlier[1], value].flat()] : [name, value]);
  }
  return Object.fromEntries(headers.values());
}

export function mapValues(headers: Headers, change: (value: string) => string): Headers {
  return Object.fromEntries(
    Object.entries(headers).map(([name, value]) => [
      name,
      Array.isArray(value) ? value.map(change) : change(value),
    ]),
  );
}

export function pairsOf(raw: readonly string[]): [string, string][] {
  return raw.flatMap((name, at) => (at % 2 === 0 ? [[name, raw[at + 1] ?? '']] : []));
}

/** Sends one request at a time, over connections that `open` makes. */
export function agentOver(open: () => Promise<Socket>): Agent {
  return Object.assign(new Agent({ keepAlive: true, maxSockets: 1 }), {
    createConnection(_options: unknown, done: (error: unknown, socket?: Socket) => void): void {
      open().then((socket) => done(null, socket), done);
    },
  });
}
