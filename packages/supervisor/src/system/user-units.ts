import { readdirSync } from 'node:fs';
import { join } from 'node:path';

export const UNIT_PREFIX = 'ooo-hermes-';

export function unitFolder(userHome: string): string {
  return join(userHome, '.config', 'systemd', 'user');
}

/** The systemd units that we have installed. A gateway's holds its grant. */
export function ownUnits(userHome: string): string[] {
  try {
    const names = readdirSync(unitFolder(userHome)).filter((name) => name.startsWith(UNIT_PREFIX));
    return names.map((name) => join(unitFolder(userHome), name));
  } catch {
    return [];
  }
}
