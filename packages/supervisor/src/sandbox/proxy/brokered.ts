import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { isIP, type Socket } from 'node:net';
import { connect, TLSSocket } from 'node:tls';
import { messageOf } from '@ouroboros-hermes/core/errors';
import { plainHost, writeScopeOf } from '../../terms/hosts.ts';
import type { BrokeredSecret } from '../../terms/secrets.ts';
import type { RequestLine, RequestRefusal } from '../../terms/traffic.ts';
import { announcesPush, MOST_INSPECTED } from './access.ts';
import { type Border, type Broker, Refused } from './border.ts';
import { type Destination, serveRequests } from './connection.ts';
import { asBytes, Echoes } from './echo.ts';
import { type Headers, headersOf, lineOf, mapValues, readRequest, relay } from './relay.ts';
import { admit } from './route.ts';
import { ignore } from './streams.ts';

/** Telegram alone takes its token in the path. */
const TOKEN_IN_PATH = { host: 'api.telegram.org', at: /^(?:\/file)?\/bot\w+/ };

class Unverified extends Error {}

/** Ends a command's TLS here, and sends each request that the grant allows on with its secrets. */
export async function brokerTls(
  client: Socket,
  server: Socket,
  destination: Destination,
  border: Border,
  broker: Broker,
): Promise<void> {
  const host = plainHost(destination.host);
  const scope = writeScopeOf(host);
  const secureContext = await broker.identityFor(host);
  if (client.destroyed) return void server.destroy();
  const inside = new TLSSocket(client, {
    isServer: true,
    secureContext,
    ALPNProtocols: ['http/1.1', 'http/1.0'],
  });
  // A failed handshake is reported only by this event, where no TLS server made the socket.
  inside.on('_tlsError', () => inside.destroy());

  const refuse = (line: RequestLine, reason: RequestRefusal, why: string, status = 403): never => {
    const lacking = reason === 'scope_not_granted' ? { scope } : {};
    border.note?.({ type: 'request_refused', ...line, reason, ...lacking });
    throw new Refused(`Ouroboros did not send this to ${host}: ${why}`, status);
  };
  const check = ({ method = '', url = '', headersDistinct }: IncomingMessage): RequestLine => {
    admit(host, border);
    const line = lineOf(host, method, url);
    // A server that fronts many sites would hand the secret to the one that is named.
    const named = (headersDistinct.host ?? [host]).join().replace(/:\d+$/, '');
    if (plainHost(named) !== host || !url.startsWith('/'))
      refuse(line, 'other_host', 'the request names another host', 421);
    return line;
  };
  const refuseWrite = (line: RequestLine): never =>
    refuse(line, 'scope_not_granted', `it may change something, which needs ${scope}`);

  const secure = (socket: Socket): Promise<Socket> => verified(socket, host, broker);
  serveRequests(inside, server, { ...destination, secure }, border, {
    // What follows an upgrade cannot be read or masked, so it gets no secret.
    upgrade(incoming) {
      const line = check(incoming);
      if (!broker.isGranted(scope)) refuseWrite(line);
    },
    async request(incoming, response, agent) {
      const line = check(incoming);
      const target = incoming.url ?? '';
      const asked = await readRequest(incoming, host, target);
      if ((asked.writes || announcesPush(target)) && !broker.isGranted(scope)) {
        if (asked.start.length <= MOST_INSPECTED) refuseWrite(line);
        const why = 'a body over 1 MiB cannot be told from a write. Send a shorter one';
        refuse(line, 'too_large', why, 413);
      }
      const headers = {
        ...headersOf(incoming, 'host', 'accept-encoding', 'x-forwarded-host', 'forwarded'),
        Host: incoming.headers.host ?? host,
        'Accept-Encoding': 'identity',
      };
      const { names, logins, ...swapped } = swap(host, target, headers, broker.secretsFor(host));
      const { passOn } = new Echoes([...broker.secrets.map(({ value }) => value), ...logins]);
      const brokered = { secrets: names, ...(asked.writes && { scope }) };
      try {
        await relay(asked, response, { agent, ...swapped, brokered, passOn }, border);
      } catch (error) {
        if (!(error instanceof Unverified)) throw error;
        const why = `its certificate was not verified (${error.message}). The user can name its authority in NODE_EXTRA_CA_CERTS or SSL_CERT_FILE`;
        refuse(line, 'unverified', why, 502);
      }
    },
  });
}

async function verified(socket: Socket, host: string, { trust }: Broker): Promise<Socket> {
  const server = connect({
    socket,
    host,
    servername: isIP(host) === 0 ? host : undefined,
    secureContext: trust,
    rejectUnauthorized: true,
    ALPNProtocols: ['http/1.1'],
  }).on('error', ignore);
  try {
    await once(server, 'secureConnect');
    return server;
  } catch (error) {
    socket.destroy();
    throw server.authorizationError ? new Unverified(messageOf(error).split('\n')[0]) : error;
  }
}

/** Puts each value where its stand-in is. `logins` are the Basic credentials that now hold one. */
function swap(
  host: string,
  target: string,
  headers: Headers,
  secrets: readonly BrokeredSecret[],
): { path: string; headers: Headers; names: string[]; logins: string[] } {
  const names = new Set<string>();
  const logins: string[] = [];
  const inText = (text: string): string =>
    secrets.reduce(
      (rest, { name, standIn, value }) =>
        rest.replaceAll(standIn, () => {
          names.add(name);
          return asBytes(value);
        }),
      text,
    );
  const inHeader = (text: string): string =>
    inText(text).replace(/(?<=^Basic +)[\w+/=-]+$/i, (encoded) => {
      const login = Buffer.from(encoded, 'base64').toString('latin1');
      const real = inText(login);
      if (real === login) return encoded;
      const sent = Buffer.from(real, 'latin1').toString('base64');
      logins.push(sent);
      return sent;
    });
  return {
    path: host === TOKEN_IN_PATH.host ? target.replace(TOKEN_IN_PATH.at, inText) : target,
    headers: mapValues(headers, inHeader),
    names: [...names].sort(),
    logins,
  };
}
