import { METHODS } from 'node:http';
import type { Socket } from 'node:net';
import type { Border } from './border.ts';
import { brokerTls } from './brokered.ts';
import { type Destination, joinUnread, serveRequests } from './connection.ts';
import { headersOf, readRequest, relay } from './relay.ts';
import { openingOf } from './streams.ts';

const TLS_HANDSHAKE = 0x16;
const REQUEST_LINE = new RegExp(`^(?:${METHODS.join('|')}) /\\S* HTTP/1\\.[01]\\r\\n`);

/** Carries an open connection: as requests where they can be read, and otherwise as bytes. */
export async function carry(
  client: Socket,
  server: Socket,
  destination: Destination,
  border: Border,
): Promise<void> {
  const { host } = destination;
  const { broker } = border;
  client.setNoDelay();
  const opening = await openingOf(client, server);
  try {
    if (opening?.[0] === TLS_HANDSHAKE && broker?.secretsFor(host).length) {
      await brokerTls(client, server, destination, border, broker);
    } else if (REQUEST_LINE.test(opening?.toString('latin1') ?? '')) {
      serveRequests(client, server, destination, border, {
        async request(incoming, response, agent) {
          const path = incoming.url ?? '';
          const asked = await readRequest(incoming, host, path);
          await relay(asked, response, { agent, path, headers: headersOf(incoming) }, border);
        },
      });
    } else joinUnread(client, server, host, border);
  } catch {
    client.destroy();
    server.destroy();
  }
}
