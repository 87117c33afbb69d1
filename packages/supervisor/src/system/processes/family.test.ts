import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { endFamily, newMark } from './family.ts';
import { identify } from './identity.ts';
import { MARK_VARIABLE, readFromPs } from './process-table.ts';

/** Runs a script that prints a process id once it is ready. */
async function start(script: string, mark: string): Promise<number> {
  const child = spawn('/bin/sh', ['-c', script], {
    env: { [MARK_VARIABLE]: mark },
    detached: true,
  });
  onTestFinished(async () => {
    await endFamily({ mark, hermes: undefined });
  });
  return Number(String((await once(child.stdout, 'data'))[0]));
}

test('a family ends with its stubborn and its unmarked members, and no stranger', async () => {
  const mark = newMark();
  const stubborn = await start('trap "" TERM; echo $$; /bin/sleep 900', mark);
  const unmarked = await start('/usr/bin/env -i /bin/sleep 900 & echo $!; wait', mark);
  const stranger = await start('echo $$; /bin/sleep 900', `${mark}0`);

  await endFamily({ mark, hermes: { pid: stranger, started: 'when the id was another process' } });

  expect([stubborn, unmarked, stranger].map((pid) => identify(pid)?.pid)).toEqual([
    undefined,
    undefined,
    stranger,
  ]);
});

test('ps tells the same as /proc', async () => {
  const mark = newMark();
  const pid = await start('echo $$; read never', mark);
  const marked = readFromPs().filter((entry) => entry.carries(mark));
  expect(marked).toMatchObject([
    { pid, parent: process.pid, started: readFromPs(pid)[0]!.started },
  ]);
});
