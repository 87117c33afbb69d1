import { expect, test } from 'vitest';
import { scratch } from '../../src/index.ts';
import { flagsOf, keysOf, SURFACE, UpgradedUser } from './upgraded-user.ts';

test.each(Object.entries(SURFACE.flags))('%s keeps its flags', async (command, flags) => {
  const { code, stdout } = await new UpgradedUser(scratch()).type(`${command} --help`);
  const today = flagsOf(stdout);
  expect([code, flags.filter((flag) => !today.includes(flag))]).toEqual([0, []]);
});

test.each(Object.entries(SURFACE.documents))(
  '%s keeps its exit code and JSON keys',
  async (line, released) => {
    const { code, json } = await new UpgradedUser(scratch()).json(line);
    const today = keysOf(json);
    expect([code, released.keys.filter((key) => !today.includes(key))]).toEqual([
      released.code,
      [],
    ]);
  },
);
