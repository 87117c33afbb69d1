import { spawnSync } from 'node:child_process';
import { networkInterfaces } from 'node:os';

/** Runs a program where loopback is the only network, and returns its exit code. */
export function runOffline(program: string, args: readonly string[]): number {
  const isolation = ['--dev-bind', '/', '/', '--unshare-net'];
  const { status, error } = spawnSync('bwrap', [...isolation, program, ...args], {
    stdio: 'inherit',
  });
  if (error) throw new Error(`The hosts run under bubblewrap; install it. ${error.message}`);
  return status ?? 1;
}

export function isOffline(): boolean {
  return Object.values(networkInterfaces()).every((addresses) => addresses?.[0]?.internal);
}
