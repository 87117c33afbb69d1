import { spawn } from 'node:child_process';
import { chmodSync, mkdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { output } from '../process.ts';
import { writeTree } from '../scratch.ts';
import type { ScratchUser } from './scratch-user.ts';

/** The real cron with a scratch user's own spool, blind to the system's tables. It needs root. */
export class PrivateCron {
  readonly #walls: string[];
  readonly #crontab: string;

  /** Puts a `crontab` for that spool first on the user's PATH. */
  constructor({ root, env }: Pick<ScratchUser, 'root' | 'env'>) {
    const folder = join(root, 'cron');
    mkdirSync(join(folder, 'spool', 'crontabs'), { recursive: true });
    this.#crontab = join(folder, 'crontab');
    this.#walls = [
      ['--dev-bind', '/', '/'],
      ['--bind', join(folder, 'spool'), '/var/spool/cron'],
      ['--ro-bind', '/dev/null', '/etc/crontab'],
      ['--tmpfs', '/etc/cron.d'],
      ['--tmpfs', '/run'],
    ].flat();
    const walls = this.#walls.map((word) => `'${word}'`).join(' ');
    writeTree(folder, { crontab: `#!/bin/sh\nexec bwrap ${walls} /usr/bin/crontab "$@"\n` });
    chmodSync(this.#crontab, 0o755);
    env.PATH = `${folder}${delimiter}${env.PATH}`;
  }

  read(): Promise<string> {
    return output(this.#crontab, ['-l']);
  }

  async write(table: string): Promise<void> {
    await output(this.#crontab, ['-'], { input: table });
  }

  /** Starts the daemon as after a reboot. Returns the function that ends it. */
  boot(): () => void {
    const daemon = spawn('bwrap', [...this.#walls, '--die-with-parent', '/usr/sbin/cron', '-f'], {
      env: { PATH: '/usr/bin:/bin' },
      stdio: 'ignore',
    });
    return () => daemon.kill('SIGKILL');
  }
}
