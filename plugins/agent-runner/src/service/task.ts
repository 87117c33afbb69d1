import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CommandError, EXIT } from '@ouroboros-hermes/core/errors';
import { sha256 } from '@ouroboros-hermes/core/hash';
import { findProgram } from '@ouroboros-hermes/core/host/find-program';
import { defaultTrustPaths, type Host } from '@ouroboros-hermes/core/host/host';
import { isFile } from '@ouroboros-hermes/supervisor/system/files';
import { realPath } from '@ouroboros-hermes/supervisor/system/real-path';
import { UNIT_PREFIX } from '@ouroboros-hermes/supervisor/system/user-units';
import { runnerTrust } from '@ouroboros-hermes/supervisor/terms/trust';

/** One of our commands, for the system to start. */
export interface Task {
  /** Tells it from all that is not ours, and from the same task of another state folder. */
  name: string;
  description: string;
  when: 'every_minute' | 'at_boot';
  words: string[];
  variables: Record<string, string>;
}

/** systemd or cron. */
export interface Keeper {
  name: 'systemd' | 'cron';
  /** What it needs of the user. */
  install(task: Task): { place: string; advice: string[] };
  /** False if it had no such task. */
  remove(name: string): boolean;
  has(name: string): boolean;
}

export function taskName(job: 'tick' | 'gateway', { stateDir }: Host): string {
  return `${UNIT_PREFIX}${job}-${sha256(realPath(stateDir)).slice(0, 8)}`;
}

/** The words and variables that call this runner, with this user's records, from anywhere. */
export function ownCall(host: Host, words: string[]): Pick<Task, 'words' | 'variables'> {
  // The installed copy outlasts `npx`, and follows every upgrade.
  const installed = join(runnerTrust(host).pluginHome ?? '/nonexistent', 'dist', 'cli.js');
  const script = isFile(installed) ? installed : fileURLToPath(new URL('cli.js', import.meta.url));
  const usual = defaultTrustPaths(host.userHome);
  return {
    words: [process.execPath, script, ...words, '--state-dir', host.stateDir],
    variables: {
      HOME: host.userHome,
      ...(host.lockfile !== usual.lockfile && { OUROBOROS_PLUGIN_LOCKFILE: host.lockfile }),
      ...(host.trustRoot !== usual.trustRoot && { OUROBOROS_PLUGIN_TRUST_ROOT: host.trustRoot }),
    },
  };
}

export interface Reply {
  ok: boolean;
  stdout: string;
  problem: string;
}

/** Bytes pass as Latin-1, so that a crontab in any encoding comes back as it was. */
export function ask(host: Host, [name = '', ...args]: string[], input = ''): Reply {
  const program = findProgram(name, host);
  if (!program) return { ok: false, stdout: '', problem: `${name} is not installed` };
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    env: { ...host.env, LC_ALL: 'C' },
    input: Buffer.from(input, 'latin1'),
    timeout: 60_000,
  });
  const problem = String(stderr ?? '').trim() || (error?.message ?? `${name} exited ${status}`);
  return { ok: status === 0, stdout: stdout?.toString('latin1') ?? '', problem };
}

export function serviceError(message: string): CommandError {
  return new CommandError('service_failed', message, EXIT.failed);
}
