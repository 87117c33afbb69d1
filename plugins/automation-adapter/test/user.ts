import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type FileTree, scratch, ScratchUser, writeTree } from '@ouroboros-hermes/testkit';

const EPOCH = String(Date.parse('2026-06-10T12:00:00Z') / 1000);

export function job(fields: object = {}) {
  const schedule = { kind: 'cron', expr: '0 9 * * *' };
  return { id: 'a0b1', name: 'Pond check', prompt: 'Report on the pond.', schedule, ...fields };
}

export const store = (...jobs: unknown[]): FileTree => ({
  'cron/jobs.json': JSON.stringify({ jobs }),
});

/** A user whose own Hermes home holds `files`, and who runs the built binary at a fixed time. */
export function userWith(files: FileTree) {
  const user = new ScratchUser(scratch());
  const hermesHome = join(user.home, '.hermes');
  writeTree(hermesHome, files);
  const cron = (...args: string[]) =>
    user.binary('automation-adapter', args, { env: { SOURCE_DATE_EPOCH: EPOCH, TZ: 'UTC' } });
  return {
    user,
    hermesHome,
    state: join(user.home, '.ouroboros', 'plugin-state', 'hermes-automation-adapter'),
    cron,
    json: async (...args: string[]) => JSON.parse((await cron(...args, '--json')).stdout),
    read: (path: string) => readFileSync(join(user.project, path), 'utf8'),
  };
}
