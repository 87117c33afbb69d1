import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { installPythonCheckers } from '../hosts/install.ts';
import { hosts } from '../hosts/pins.ts';
import { REPOSITORY_ROOT } from '../repository.ts';

const GATE_OWNER = join(REPOSITORY_ROOT, 'plugins', 'agent-runner');

// All Python is linted, the tests' probes too. Only the gate is source, and type-checked.
const CHECKS = [
  [REPOSITORY_ROOT, 'ruff', 'format', '--no-cache', '--diff', '--quiet', 'packages', 'plugins'],
  [REPOSITORY_ROOT, 'ruff', 'check', '--no-cache', '--quiet', 'packages', 'plugins'],
  [GATE_OWNER, 'mypy', '--cache-dir', join(hosts.pythonCheckers, 'cache'), 'gate'],
] as const;

await installPythonCheckers();
for (const [cwd, program, ...args] of CHECKS) {
  const { status } = spawnSync(join(hosts.pythonCheckers, 'bin', program), args, {
    cwd,
    stdio: 'inherit',
  });
  if (status !== 0) process.exitCode = 1;
}
