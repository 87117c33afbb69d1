import { join } from 'node:path';
import type { ScratchUser } from './scratch-user.ts';

/** Holds an installed plugin's manifest, and every event in its ledger, to the host's own schemas. */
export function checkContract(
  user: ScratchUser,
  plugin: string,
): Promise<{ errors: string[]; events: string[] }> {
  const root = join(user.home, '.ouroboros');
  return user.python('ouroboros', join(import.meta.dirname, 'check_contract.py'), [
    join(root, 'plugins', plugin, 'ouroboros.plugin.json'),
    join(root, 'plugin-state', plugin, 'audit.jsonl'),
  ]);
}
