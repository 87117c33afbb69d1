import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Host, resolveUserPath } from '../host/host.ts';

/**
 * The path by which a Seed names its handoff. Reproducible output must not depend on where it
 * goes, so there it is a link among the plugin's records, named by what was reviewed.
 */
export function handoffPlace(folder: string, contentHash: string, host: Host): string {
  if (!host.env.SOURCE_DATE_EPOCH) return folder;
  const link = join(host.stateDir, 'handoffs', contentHash.slice(0, 12));
  return link.startsWith(`${host.userHome}/`) ? `~${link.slice(host.userHome.length)}` : link;
}

/** Makes that path lead to the handoff, once it is written. */
export function leadPlaceTo(place: string, folder: string, host: Host): void {
  if (place === folder) return;
  const link = resolveUserPath(place, host);
  mkdirSync(dirname(link), { recursive: true, mode: 0o700 });
  rmSync(link, { force: true });
  symlinkSync(folder, link);
}
