import { once } from 'node:events';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { scratch } from '@ouroboros-hermes/testkit';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { Handlers } from './messages.ts';
import { GateServer } from './server.ts';

async function serve() {
  const path = join(scratch(), 'gate.sock');
  const tools = vi.fn<Handlers['tools']>(({ names }) => ({ offered: names }));
  const onError = vi.fn<(error: unknown) => void>();
  const server = new GateServer({ tools } as unknown as Handlers, onError);
  onTestFinished(() => server.close());
  await server.listen(path);
  const open = (...messages: object[]) => {
    const socket = connect(path);
    socket.write(messages.map((message) => `${JSON.stringify(message)}\n`).join(''));
    return socket;
  };
  return { token: { type: 'token', token: server.token }, open, tools, onError };
}

async function firstReply(input: NodeJS.ReadableStream): Promise<unknown> {
  for await (const line of createInterface({ input })) if (line) return JSON.parse(line);
  return undefined;
}

const question = { type: 'tools', id: 1, names: ['todo'] };

test('a connection without the token is dropped unheard', async () => {
  const { open, tools } = await serve();
  expect(await firstReply(open({ type: 'token', token: 'guess' }, question))).toBeUndefined();
  expect(tools).not.toHaveBeenCalled();
});

test('the token works once, and then there is no socket to connect to', async () => {
  const { open, token } = await serve();
  expect(await firstReply(open(token, question))).toEqual({ id: 1, offered: ['todo'] });
  expect((await once(open(token), 'error'))[0]).toMatchObject({ code: 'ENOENT' });
});

test('a message that cannot be understood gets no consent, and is an error', async () => {
  const { open, token, onError } = await serve();
  expect(await firstReply(open(token, { ...question, names: 7 }))).toEqual({ id: 1 });
  expect(onError).toHaveBeenCalledOnce();
});
