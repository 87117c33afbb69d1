import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { installPythonCheckers } from '../hosts/install.ts';
import { hosts } from '../hosts/pins.ts';
import { REPOSITORY_ROOT } from '../repository.ts';

const CHECKS = [
  ['ruff', 'format', '--no-cache', '--diff', '--quiet', 'gate'],
  ['ruff', 'check', '--no-cache', '--quiet', 'gate'],
  ['mypy', '--cache-dir', join(hosts.pythonCheckers, 'cache'), 'gate'],
] as const;

await installPythonCheckers();
for (const [program, ...args] of CHECKS) {
  const { status } = spawnSync(join(hosts.pythonCheckers, 'bin', program), args, {
    cwd: join(REPOSITORY_ROOT, 'plugins', 'agent-runner'),
    stdio: 'inherit',
  });
  if (status !== 0) process.exitCode = 1;
}
