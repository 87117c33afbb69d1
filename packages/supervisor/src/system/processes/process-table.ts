import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';

/** A live process. Zombies are left out: they have ended. */
export interface ProcessEntry {
  pid: number;
  parent: number;
  started: string;
  /** Whether the process inherited a launch's mark. */
  carries(mark: string): boolean;
}

/** Holds the mark in the environment of Hermes and of its commands. */
export const MARK_VARIABLE = 'OOO_HERMES_LAUNCH';

const HAS_PROC = process.platform === 'linux';

/** Start times count from the boot, so they need its id. */
let boot: string | undefined;

export function readProcess(pid: number): ProcessEntry | undefined {
  return HAS_PROC ? readFromProc(pid) : readFromPs(pid)[0];
}

export function listProcesses(): ProcessEntry[] {
  if (!HAS_PROC) return readFromPs();
  return readdirSync('/proc').flatMap((name) =>
    /^\d+$/.test(name) ? (readFromProc(Number(name)) ?? []) : [],
  );
}

/** A process's working folder. */
export function folderOfProcess(pid: number): string | undefined {
  try {
    if (HAS_PROC) return readlinkSync(`/proc/${pid}/cwd`);
    const words = ['-a', '-p', String(pid), '-d', 'cwd', '-Fn'];
    return /^n(.+)$/m.exec(spawnSync('/usr/sbin/lsof', words, { encoding: 'utf8' }).stdout)?.[1];
  } catch {
    return undefined;
  }
}

function readFromProc(pid: number): ProcessEntry | undefined {
  const stat = readOrEmpty(`/proc/${pid}/stat`);
  // The program's name comes first, in brackets, and may hold anything.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  if (stat === '' || fields[0] === 'Z' || fields[0] === 'X') return undefined;
  return {
    pid,
    parent: Number(fields[1]),
    started: `${(boot ??= readOrEmpty('/proc/sys/kernel/random/boot_id').slice(0, 8))}.${fields[19]}`,
    // The gate copies the mark into a limit that Linux no longer uses. That copy survives
    // `env -i`, and servers that overwrite their environment with a title.
    carries: (mark) =>
      new RegExp(`^Max file locks +${mark} `, 'm').test(readOrEmpty(`/proc/${pid}/limits`)) ||
      readOrEmpty(`/proc/${pid}/environ`).split('\0').includes(`${MARK_VARIABLE}=${mark}`),
  };
}

/** For systems without /proc. The `e` makes `ps` print each environment after its command. */
export function readFromPs(pid?: number): ProcessEntry[] {
  const selection = pid === undefined ? ['axeww'] : ['eww', '-p', String(pid)];
  const { stdout } = spawnSync('ps', [...selection, '-o', 'pid=,ppid=,stat=,lstart=,command='], {
    encoding: 'utf8',
    env: { PATH: '/bin:/usr/bin', LC_ALL: 'C', TZ: 'UTC' },
    maxBuffer: 2 ** 28,
  });
  const rows = stdout.matchAll(/^ *(\d+) +(\d+) +[^Z ]\S* +(\w+ +\w+ +\d+ [\d:]+ \d+) (.*)$/gm);
  return [...rows].map(([, id, parent, started = '', command = '']) => ({
    pid: Number(id),
    parent: Number(parent),
    started,
    carries: (mark) => command.split(' ').includes(`${MARK_VARIABLE}=${mark}`),
  }));
}

function readOrEmpty(path: string): string {
  try {
    return readFileSync(path, 'latin1');
  } catch {
    return '';
  }
}
