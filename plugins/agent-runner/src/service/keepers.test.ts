import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { detectHost } from '@ouroboros-hermes/core/host/host';
import { unitFolder } from '@ouroboros-hermes/supervisor/system/user-units';
import { scratch, writeTree } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { cronLine } from './crontab.ts';
import { installTask, keeperOf, removeTask } from './keepers.ts';
import { unitsOf } from './systemd.ts';
import type { Task } from './task.ts';

const TASK: Task = {
  name: 'ooo-hermes-tick-0',
  description: 'A task',
  when: 'every_minute',
  words: ['/bin/node', `/it's 100% "$HOME"`],
  variables: { HOME: '/50% off' },
};

/** A home whose only programs are these scripts. */
function hostWith(programs: Record<string, string>) {
  const home = scratch();
  for (const [name, script] of Object.entries(programs)) {
    writeTree(home, { [name]: `#!/bin/sh\n${script}\n` });
    chmodSync(join(home, name), 0o755);
  }
  return detectHost('runner', { HOME: home, PATH: home }, home);
}

test('words stay text in a unit and in a crontab', () => {
  expect(
    unitsOf({ ...TASK, when: 'at_boot', words: [...TASK.words, 'a\nb'] })[`${TASK.name}.service`],
  ).toContain(
    `Environment="HOME=/50%% off"\nExecStart="/usr/bin/env" "/bin/node" "/it's 100%% \\"$$HOME\\"" "a\\nb"\n`,
  );
  expect(cronLine(TASK)).toBe(
    `* * * * * env 'HOME=/50\\% off' /bin/node '/it'\\''s 100\\% "$HOME"' >/dev/null # ooo-hermes-tick-0`,
  );
  expect(() => cronLine({ ...TASK, words: ['a\n* * * * * b'] })).toThrow('cannot hold');
});

test("with a user manager it sets one timer, and removes none of the user's own", () => {
  const host = hostWith({
    systemctl: 'echo "$*" >> "$HOME/calls"; echo "UnitPath=$HOME/.config/systemd/user"',
  });
  const folder = unitFolder(host.userHome);
  writeTree(folder, { 'backup.timer': '' });

  installTask(TASK, host);
  expect(installTask(TASK, host)).toMatchObject({
    kept_by: 'systemd',
    advice: [expect.stringContaining('enable-linger')],
  });
  expect(readdirSync(folder)).toEqual([
    'backup.timer',
    `${TASK.name}.service`,
    `${TASK.name}.timer`,
  ]);
  expect(removeTask(TASK.name, host)).toEqual(['systemd']);

  expect(readdirSync(folder)).toEqual(['backup.timer']);
  expect(readFileSync(join(host.userHome, 'calls'), 'utf8')).toMatch(
    /enable \S+timer\n.*restart \S+timer\n.*disable --now \S+timer/,
  );
  expect(keeperOf(TASK.name, host)).toBeNull();
});

test('a crontab that cannot be read is not written, and with no keeper the command is given', () => {
  const locked = hostWith({
    crontab: '[ "$1" = -l ] || echo > "$HOME/written"; echo Permission denied >&2; exit 1',
  });
  expect(() => installTask(TASK, locked)).toThrow('left alone: Permission denied');
  expect(readdirSync(locked.userHome)).toEqual(['crontab']);
  expect(() => installTask(TASK, hostWith({}))).toThrow(/every minute:\n {2}\/bin\/node /);
});
