import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface LoopbackServer {
  url: string;
  /** Every request so far, as `GET /path`. */
  requests: string[];
  close(): Promise<void>;
}

type Handler = (request: IncomingMessage, response: ServerResponse) => unknown;

/** An HTTP server on a free loopback port. With no handler it answers `ok`. */
export async function serveLoopback(
  handle: Handler = (_request, response) => response.end('ok'),
): Promise<LoopbackServer> {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(`${request.method} ${request.url}`);
    // A client that is killed in the middle of a request must not fail the test.
    Promise.resolve(handle(request, response)).catch((error: Error) => response.destroy(error));
  });
  // As a proxy it opens no tunnel, and only notes the attempt.
  server.on('connect', (request, socket) => {
    requests.push(`CONNECT ${request.url}`);
    socket.destroy();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

let portsGiven = 0;

/**
 * For a server that starts later. Host tests have a network of their own, where this lies below what
 * the system hands out, and apart from other workers' ports.
 */
export function freePort(): number {
  return 20_000 + Number(process.env.VITEST_POOL_ID) * 100 + portsGiven++;
}
