import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import type { AddressInfo, Server, Socket } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { createSecureContext } from 'node:tls';
import { createAuthority } from '../src/sandbox/proxy/authority.ts';

export interface Visit {
  /** As `GET https://api.test/path`. */
  line: string;
  headers: IncomingMessage['headers'];
  body: Buffer;
}

export type Site = (visit: Visit, response: ServerResponse) => unknown;

export async function listen(server: Server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

/**
 * A user's proxy on loopback that plays every host itself, with an authority of its own.
 * `down.test` cannot be reached, and `misnamed.test` shows another host's certificate.
 */
export async function serveInternet(folder: string, site: Site) {
  const authority = await createAuthority();
  const authorityFile = join(folder, 'internet-ca.pem');
  writeFileSync(authorityFile, authority.certificate);
  const visits: Visit[] = [];
  const serve = (request: IncomingMessage, response: ServerResponse, url: string): void => {
    void buffer(request).then(
      (body) => {
        const visit = { line: `${request.method} ${url}`, headers: request.headers, body };
        visits.push(visit);
        return site(visit, response);
      },
      () => response.destroy(),
    );
  };
  const secure = createSecureServer(
    {
      SNICallback: (name, done) =>
        void authority
          .issue(name.replace('misnamed', 'other'))
          .then((identity) => done(null, createSecureContext(identity))),
    },
    (request, response) =>
      serve(request, response, `https://${request.headers.host}${request.url}`),
  );
  const proxy = createServer((request, response) => {
    if (request.url!.includes('down.test')) response.writeHead(502).end();
    else serve(request, response, request.url!);
  });
  const tunnels = new Set<Socket>();
  proxy.on('connect', ({ url = '' }, socket: Socket) => {
    tunnels.add(socket.on('error', () => undefined));
    if (url.startsWith('down.test')) return void socket.end('HTTP/1.1 502 Down\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    if (url.endsWith(':22')) socket.once('data', (hello) => socket.end(`heard ${String(hello)}`));
    else secure.emit('connection', socket);
  });
  const url = `http://127.0.0.1:${await listen(proxy)}`;
  return {
    visits,
    authorityFile,
    env: { http_proxy: url, https_proxy: url, NODE_EXTRA_CA_CERTS: authorityFile },
    close(): void {
      for (const socket of tunnels) socket.destroy();
      proxy.close().closeAllConnections();
    },
  };
}
