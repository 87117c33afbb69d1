import { rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { scratch } from '@ouroboros-hermes/testkit';
import { expect, onTestFinished, test } from 'vitest';
import { dial } from './dial.ts';

test('a socket whose file is there before it listens is tried again', async () => {
  const path = join(scratch({ 'chat.sock': '' }), 'chat.sock');
  const server = createServer((socket) => socket.end());
  onTestFinished(() => void server.close());
  let tries = 0;

  const socket = await dial(path, () => {
    if (++tries === 3) {
      rmSync(path);
      server.listen(path);
    }
    return true;
  });

  expect([socket?.readyState, tries]).toEqual(['open', 3]);
  socket?.destroy();
});

test('a socket that is no longer wanted is given up', async () => {
  let tries = 0;
  expect(await dial(join(scratch(), 'chat.sock'), () => ++tries < 3)).toBeUndefined();
});
