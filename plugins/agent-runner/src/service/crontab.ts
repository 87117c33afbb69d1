import type { Host } from '@ouroboros-hermes/core/host/host';
import { shellCommand } from '@ouroboros-hermes/core/text/shell';
import { ask, type Keeper, serviceError, type Task } from './task.ts';

const TIMES = { every_minute: '* * * * *', at_boot: '@reboot' };

export function cronKeeper(host: Host): Keeper {
  const read = (): string => {
    const { ok, stdout, problem } = ask(host, ['crontab', '-l']);
    if (ok || /no crontab for|can't open|not installed/.test(problem)) return stdout;
    throw serviceError(`Cannot read your crontab, so it was left alone: ${problem}`);
  };
  const write = (table: string): void => {
    const { ok, problem } = ask(host, ['crontab', '-'], table);
    if (!ok) throw serviceError(`Cannot write your crontab: ${problem}`);
  };
  return {
    name: 'cron',
    install(task) {
      const line = Buffer.from(cronLine(task)).toString('latin1');
      write(`${without(read(), task.name).replace(/[^\n]$/, '$&\n')}${line}\n`);
      const advice =
        task.when === 'at_boot'
          ? ['cron starts it at the next boot, and does not restart it.']
          : [];
      return { place: 'your crontab', advice };
    },
    remove(name) {
      const table = read();
      const rest = without(table, name);
      if (rest !== table) write(rest);
      return rest !== table;
    },
    has: (name) =>
      read()
        .split('\n')
        .some((line) => isOurs(line, name) && !line.trimStart().startsWith('#')),
  };
}

export function cronLine({ name, when, words, variables }: Task): string {
  const all = ['env', ...Object.entries(variables).map((pair) => pair.join('=')), ...words];
  // Crons differ on what a backslash means, and a line break would start another entry.
  const unfit = all.find((word) => /[\\\n\r]/.test(word));
  if (unfit !== undefined)
    throw serviceError(
      `A crontab cannot hold the backslash or line break in ${JSON.stringify(unfit)}. Use a path without one.`,
    );
  return `${TIMES[when]} ${shellCommand(...all).replaceAll('%', '\\%')} >/dev/null # ${name}`;
}

function without(table: string, name: string): string {
  return table
    .split(/(?<=\n)/)
    .filter((line) => !isOurs(line, name))
    .join('');
}

function isOurs(line: string, name: string): boolean {
  return line.trimEnd().endsWith(` # ${name}`);
}
