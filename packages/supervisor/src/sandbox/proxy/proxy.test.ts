import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Server } from 'node:net';
import { text } from 'node:stream/consumers';
import type { Scope } from '@ouroboros-hermes/hermes-parse';
import { expect, onTestFinished, test } from 'vitest';
import { grantOf } from '../../../test/records.ts';
import { hostRefusal } from '../../terms/hosts.ts';
import { serveProxy } from './proxy.ts';

async function listen(server: Server): Promise<number> {
  onTestFinished(() => void server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

/** Asks for a tunnel. The user's own proxy answers for every host by itself. */
async function askFor(host: string, scopes: Scope[]): Promise<string> {
  const upstream = await listen(
    createServer((socket) =>
      socket.once('data', () => socket.end('HTTP/1.1 200 OK\r\n\r\nfar side')),
    ),
  );
  const listener = createServer();
  serveProxy(listener, {
    ambient: { HTTPS_PROXY: `127.0.0.1:${upstream}` },
    refusalOf: (name) => hostRefusal(name, grantOf(scopes)),
    record: () => true,
  });
  const client = connect(await listen(listener), '127.0.0.1');
  client.write(`CONNECT ${host}:${upstream} HTTP/1.1\r\n\r\n`);
  return text(client);
}

test.each([
  ['pages.test', ['network:read'], 'far side'],
  ['api.github.com', ['github:read'], 'far side'],
  ['github.com.pages.test', ['github:read'], '(scope_not_granted)'],
  ['pages.test', ['shell:execute'], '(scope_not_granted)'],
  ['localhost', ['network:read'], '(this_machine)'],
  ['0x7f.1', ['network:read'], '(this_machine)'],
  ['[::ffff:127.0.0.1]', ['network:read'], '(this_machine)'],
  ['bad[name', ['network:read'], '502'],
] as [string, Scope[], string][])(
  'a tunnel to %s with %j gives %s',
  async (host, scopes, words) => {
    expect(await askFor(host, scopes)).toContain(words);
  },
);
