import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Host } from '@ouroboros-hermes/core/host/host';
import { writeFileAtomic } from '@ouroboros-hermes/core/output/atomic-file';
import { isFile } from '@ouroboros-hermes/supervisor/system/files';
import { unitFolder } from '@ouroboros-hermes/supervisor/system/user-units';
import { ask, type Keeper, serviceError, type Task } from './task.ts';

const TO_LINGER = 'systemd stops it when you log out. To keep it going:\n  loginctl enable-linger';

/** Whether a user manager answers, and looks for units in this home. */
export function hasUserManager(host: Host): boolean {
  const { ok, stdout } = ask(host, ['systemctl', '--user', 'show', '--property=UnitPath']);
  return ok && Buffer.from(stdout, 'latin1').toString().includes(unitFolder(host.userHome));
}

export function systemdKeeper(host: Host): Keeper {
  const folder = unitFolder(host.userHome);
  const systemctl = (...words: string[]) => ask(host, ['systemctl', '--user', ...words]);
  const unitsNamed = (name: string): string[] =>
    [`${name}.timer`, `${name}.service`].filter((unit) => isFile(join(folder, unit)));
  const remove = (name: string): boolean => {
    const units = unitsNamed(name);
    if (units[0] === undefined) return false;
    systemctl('disable', '--now', units[0]);
    for (const unit of units) rmSync(join(folder, unit));
    systemctl('daemon-reload');
    return true;
  };
  return {
    name: 'systemd',
    install(task) {
      mkdirSync(folder, { recursive: true });
      for (const [unit, text] of Object.entries(unitsOf(task)))
        writeFileAtomic(join(folder, unit), text);
      const [unit = ''] = unitsNamed(task.name);
      systemctl('reset-failed', unit);
      for (const words of [['daemon-reload'], ['enable', unit], ['restart', unit]]) {
        const { ok, problem } = systemctl(...words);
        if (ok) continue;
        remove(task.name);
        throw serviceError(
          `systemctl --user ${words.join(' ')} failed, so nothing is installed: ${problem}`,
        );
      }
      const linger = ask(host, [
        'loginctl',
        'show-user',
        String(process.getuid?.()),
        '--property=Linger',
      ]);
      return {
        place: join(folder, unit),
        advice: linger.stdout.includes('Linger=yes') ? [] : [TO_LINGER],
      };
    },
    remove,
    has: (name) => unitsNamed(name).length > 0,
  };
}

export function unitsOf({
  name,
  description,
  when,
  words,
  variables,
}: Task): Record<string, string> {
  // Each start of a gateway leaves a session, so one that keeps failing is given up.
  const limit = when === 'at_boot' ? 'StartLimitIntervalSec=1h\nStartLimitBurst=10\n' : '';
  const head = `[Unit]\nDescription=${description}\n${limit}`;
  const service = (command: string[], ...settings: string[]): string =>
    [
      `${head}\n[Service]`,
      ...Object.entries(variables).map((pair) => `Environment=${quoted(pair.join('='))}`),
      `ExecStart=${command.map((word) => quoted(word).replaceAll('$', '$$$$')).join(' ')}`,
      ...settings,
      '',
    ].join('\n');
  if (when === 'at_boot') {
    return {
      [`${name}.service`]: service(
        ['/usr/bin/env', ...words],
        // SIGTERM goes to the command alone, which has the launch wound up.
        'KillMode=mixed',
        'SuccessExitStatus=130',
        'Restart=on-failure',
        'RestartSec=60',
        // Trying again mends neither wrong usage nor a lack of trust.
        'RestartPreventExitStatus=2 3',
        '\n[Install]\nWantedBy=default.target',
      ),
    };
  }
  return {
    // A timer skips a unit that is still running, and a tick waits for its jobs. So it is let go.
    [`${name}.service`]: service(
      ['/bin/sh', '-c', '"$@" >/dev/null &', 'sh', ...words],
      'Type=oneshot',
      'KillMode=process',
    ),
    [`${name}.timer`]: `${head}\n[Timer]\nOnCalendar=minutely\nAccuracySec=1s\n\n[Install]\nWantedBy=timers.target\n`,
  };
}

/** JSON's escapes are also systemd's. */
function quoted(text: string): string {
  return JSON.stringify(text).replaceAll('%', '%%');
}
