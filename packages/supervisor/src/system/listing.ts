import { type Dirent, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as yieldTurn } from 'node:timers/promises';
import { entryStatOf } from './files.ts';
import { onDisk, spell } from './spelling.ts';

export const MOST_FILES = 100_000;
const FILES_PER_TURN = 1000;

/** Made by tools, and large. What happens in them is not the agent's work product. */
export const SKIPPED = new Set([
  '.git',
  '.ouroboros',
  '.hermes',
  'node_modules',
  '.venv',
  '__pycache__',
]);

export interface Listing {
  /** Each file's stamp, by absolute path, spelled. */
  stamps: Map<string, string>;
  complete: boolean;
}

/** Changes whenever the file does. Undefined for a folder, and for what is not there. */
export function stampOf(path: string): string | undefined {
  const status = entryStatOf(onDisk(path));
  return status && !status.isDirectory() ? `${status.ctimeMs}:${status.size}` : undefined;
}

/** Shallow files first, following no link. It yields often, so that heartbeats go on. */
export async function listFiles(roots: readonly string[], skipped: string): Promise<Listing> {
  const stamps = new Map<string, string>();
  const folders = new Set(roots);
  let seen = 0;
  for (const folder of folders) {
    for (const entry of entriesOf(folder)) {
      if (++seen > MOST_FILES) return { stamps, complete: false };
      if (seen % FILES_PER_TURN === 0) await yieldTurn();
      const name = spell(entry.name);
      const path = join(folder, name);
      const stamp = entry.isDirectory() ? undefined : stampOf(path);
      if (stamp !== undefined) stamps.set(path, stamp);
      else if (!SKIPPED.has(name) && path !== skipped) folders.add(path);
    }
  }
  return { stamps, complete: true };
}

function entriesOf(folder: string): Dirent<Buffer>[] {
  try {
    return readdirSync(onDisk(folder), { withFileTypes: true, encoding: 'buffer' });
  } catch {
    return [];
  }
}
