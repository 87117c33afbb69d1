import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { connect, createServer, type Server } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { run, scratch } from '@ouroboros-hermes/testkit';
import { expect, onTestFinished, test } from 'vitest';
import { listen, serveInternet, type Site } from '../../../test/internet.ts';
import type { Sighting } from '../../terms/traffic.ts';
import type { Border } from './border.ts';
import { prepareCertificates } from './certificates.ts';
import { servePort, serveProxy } from './proxy.ts';

const VALUE = 'real-$&-valué-0123456789';
const SENT = Buffer.from(VALUE).toString('latin1');
const BEARER = ['-H', 'Authorization: Bearer STAND_IN'];
const ok: Site = (_visit, response) => response.end('ok');

function serving(server: Server): Promise<number> {
  onTestFinished(() => void server.close());
  return listen(server);
}

function watching() {
  const seen: Sighting[] = [];
  const contacted = new Set<string>();
  const border: Border = {
    ambient: {},
    variables: {},
    files: [],
    refusalOf: () => undefined,
    record: (host) => Boolean(contacted.add(host)),
    note: (sighting) => Boolean(seen.push(sighting)),
  };
  return { seen, contacted, border };
}

async function brokering(site: Site, { mayWrite = false, trustedBy = 'NODE_EXTRA_CA_CERTS' } = {}) {
  const folder = scratch();
  const internet = await serveInternet(folder, site);
  onTestFinished(() => internet.close());
  const ambient = { ...internet.env, NODE_EXTRA_CA_CERTS: '', [trustedBy]: internet.authorityFile };
  const bundle = join(folder, 'bundle.pem');
  const { variables, ...certificates } = await prepareCertificates(bundle, ambient, folder);
  const hosts = ['api.test', 'misnamed.test', 'api.telegram.org'];
  const secrets = [{ name: 'T', value: VALUE, standIn: 'STAND_IN', hosts }];
  const { border, ...record } = watching();
  const listener = createServer();
  serveProxy(listener, {
    ...border,
    ambient,
    broker: {
      ...certificates,
      secrets,
      secretsFor: (host) => (hosts.includes(host) ? secrets : []),
      isGranted: () => mayWrite,
    },
  });
  const port = await serving(listener);
  const curl = async (...args: string[]): Promise<string> => {
    const env = { PATH: process.env.PATH, ...variables };
    const flags = ['-sS', '-x', `127.0.0.1:${port}`];
    const { stdout, stderr } = await run('curl', [...flags, ...args], { cwd: folder, env });
    return stdout + stderr;
  };
  const heard = () => internet.visits.map(({ line, headers }) => [line, headers.authorization]);
  return { ...record, curl, heard, visits: internet.visits, folder, bundle, port };
}

async function exchange(port: number, sent: string): Promise<string> {
  return text(connect(port, '127.0.0.1').end(sent));
}

test.each(['NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE'])(
  'with %s, the value goes to its host in headers, and nowhere else',
  async (trustedBy) => {
    const { curl, heard, seen, bundle } = await brokering(
      ({ line }, response) =>
        line.endsWith('/away')
          ? response.writeHead(302, { location: 'https://sub.api.test/landed' }).end()
          : response.end('ok'),
      { trustedBy },
    );
    expect(await curl(...BEARER, 'https://api.test/a?key=STAND_IN', 'https://api.test/b')).toBe(
      'okok',
    );
    await curl('-u', 'me:STAND_IN', 'https://api.test/basic');
    await curl(...BEARER, '--location-trusted', 'https://api.test/away');
    await curl(...BEARER, 'http://api.test/plain');
    expect(await curl(...BEARER, '-H', 'Host: other.test', 'https://api.test/')).toContain(
      'names another host',
    );
    expect(await curl(...BEARER, 'https://misnamed.test/')).toContain('was not verified');

    expect(heard()).toEqual([
      ['GET https://api.test/a?key=STAND_IN', `Bearer ${SENT}`],
      ['GET https://api.test/b', `Bearer ${SENT}`],
      ['GET https://api.test/basic', `Basic ${Buffer.from(`me:${VALUE}`).toString('base64')}`],
      ['GET https://api.test/away', `Bearer ${SENT}`],
      ['GET https://sub.api.test/landed', 'Bearer STAND_IN'],
      ['GET http://api.test/plain', 'Bearer STAND_IN'],
    ]);
    expect(seen[0]).toMatchObject({ host: 'api.test', method: 'GET', path: '/a', secrets: ['T'] });
    expect(seen).toContainEqual({ type: 'host_contacted', host: 'sub.api.test', opaque: true });
    expect(readFileSync(bundle, 'utf8')).not.toContain('PRIVATE KEY');
  },
);

test('a server that the user does not trust gets nothing', async () => {
  const { curl, heard, seen } = await brokering(ok, { trustedBy: 'UNREAD' });
  expect(await curl(...BEARER, 'https://api.test/')).toMatch(/not verified.*NODE_EXTRA_CA_CERTS/);
  expect(heard()).toEqual([]);
  expect(seen).toMatchObject([{ type: 'request_refused', reason: 'unverified' }]);
});

test('a write goes only with its scope, and a long body arrives whole', async () => {
  const body = JSON.stringify({ query: '{ a }', variables: { text: 'é'.repeat(1_500_000) } });
  const attempt = async (mayWrite: boolean) => {
    const { curl, folder, ...rest } = await brokering(ok, { mayWrite });
    writeFileSync(join(folder, 'body'), body);
    const said = [
      await curl(...BEARER, '-d', '{"query":"{ a }"}', 'https://api.test/graphql'),
      await curl(...BEARER, '-X', 'DELETE', 'https://api.test/items/1'),
      await curl(...BEARER, '--data-binary', '@body', 'https://api.test/graphql'),
      await curl('https://api.telegram.org/botSTAND_IN/sendMessage'),
    ];
    return { said, ...rest };
  };
  const reading = await attempt(false);
  expect(reading.said.join()).toMatch(/^ok,.*network:write\n,.*over 1 MiB.*\n,.*telegram:write/);
  expect(reading.visits.map((visit) => String(visit.body))).toEqual(['{"query":"{ a }"}']);

  const writing = await attempt(true);
  expect(writing.said.slice(0, 3)).toEqual(['ok', 'ok', 'ok']);
  expect(String(writing.visits[2]!.body) === body).toBe(true);
  expect(writing.seen.filter(({ type }) => type === 'write_answered')).toContainEqual(
    expect.objectContaining({ method: 'DELETE', path: '/items/1', status: 200 }),
  );
  expect(writing.seen).toContainEqual(
    expect.objectContaining({ path: '/botSTAND_IN/sendMessage', secrets: ['T'] }),
  );
});

test('an echo is masked in the status line, in headers and in bodies of every shape', async () => {
  const { curl } = await brokering(({ line, headers: { authorization = '' } }, response) => {
    const echo = Buffer.from(`<${authorization}>`, 'latin1');
    const encoding = line.split('/').at(-1)!;
    const packed = { gzip: gzipSync(echo), br: brotliCompressSync(echo), zstd: echo }[encoding];
    if (packed) return response.writeHead(200, { 'content-encoding': encoding }).end(packed);
    response.writeHead(200, authorization, { 'set-cookie': ['a=1', `b=${authorization}`] });
    for (const byte of echo) response.write(Buffer.of(byte));
    return response.end();
  });
  for (const login of [BEARER, ['-u', 'me:STAND_IN']]) {
    const masked = String.raw`B\w+ \[masked\]\*+`;
    expect(await curl(...login, '-i', 'https://api.test/split')).toMatch(
      new RegExp(`200 ${masked}\r\nset-cookie: a=1\r\nset-cookie: b=${masked}\r\n[^]*<${masked}>$`),
    );
    expect(
      await curl(...login, '--compressed', 'https://api.test/gzip', 'https://api.test/br'),
    ).toMatch(new RegExp(`^(<${masked}>){2}$`));
  }
  expect(await curl(...BEARER, 'https://api.test/zstd')).toContain('withheld the answer');
});

test('ssh to the host of a secret passes untouched, and a host that is down is not contacted', async () => {
  const { curl, port, seen, contacted } = await brokering(ok);
  const client = connect(port, '127.0.0.1');
  client.write('CONNECT api.test:22 HTTP/1.1\r\n\r\nSSH-2.0\r\n');
  expect(await text(client)).toContain('heard SSH-2.0');
  await curl('https://down.test/', 'http://down.test/');
  expect([...contacted]).toEqual(['api.test']);
  expect(seen).toContainEqual({ type: 'host_contacted', host: 'api.test', opaque: true });
  expect(seen).toContainEqual({ type: 'host_unreached', host: 'down.test' });
});

async function throughPort(server: Server) {
  const { border, ...record } = watching();
  const target = await serving(server);
  const listener = createServer();
  servePort(listener, target, border);
  return { ...record, host: `localhost:${target}`, port: await serving(listener) };
}

test('on an open port, each request of a connection is seen, and an upgrade still works', async () => {
  const server = createHttpServer((request, response) => {
    if (request.method === 'POST') response.setHeader('connection', 'close');
    void text(request).then((body) => response.end(`[${request.method} ${body}]`));
  });
  server.on('upgrade', (_request, socket, head) => {
    socket.write(`HTTP/1.1 101 Switching\r\n\r\n${String(head)}`);
    socket.pipe(socket);
  });
  const { port, seen, host } = await throughPort(server);
  const head = (line: string, more = ''): string => `${line} HTTP/1.1\r\nHost: a\r\n${more}\r\n`;

  const answers = await exchange(
    port,
    `${head('POST /a?b', 'Content-Length: 2\r\n')}hi${head('GET /c')}${head('DELETE /d')}`,
  );
  expect(answers.match(/\[.*?\]/g)).toEqual(['[POST hi]', '[GET ]', '[DELETE ]']);
  expect(seen.filter(({ type }) => type === 'write_answered')).toMatchObject([
    { host, method: 'POST', path: '/a', status: 200 },
    { host, method: 'DELETE', path: '/d', status: 200 },
  ]);
  expect(seen.map(({ type }) => type)).not.toContain('host_contacted');

  const upgrade = head('GET /live', 'Connection: Upgrade\r\nUpgrade: websocket\r\n');
  expect(await exchange(port, `${upgrade}ping`)).toMatch(/101 Switching[^]*ping$/);
  expect(seen.at(-1)).toEqual({ type: 'host_contacted', host, opaque: true });
});

test('a port that is not HTTP is carried as it is, and is unknown once the command sends', async () => {
  const { port, seen, host, contacted } = await throughPort(
    createServer((socket) => {
      socket.write('220 ready\n');
      socket.pipe(socket);
    }),
  );
  expect(await exchange(port, '')).toBe('220 ready\n');
  expect([[...contacted], seen]).toEqual([[host], []]);
  const client = connect(port, '127.0.0.1');
  await once(client, 'readable');
  expect(await text(client.end('FLUSHALL\n'))).toBe('220 ready\nFLUSHALL\n');
  expect(seen).toEqual([{ type: 'host_contacted', host, opaque: true }]);
});
