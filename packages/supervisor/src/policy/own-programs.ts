// A workspace such as `~` holds programs that are Hermes's or the user's, and not a project's.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isInside, realPath } from '../system/real-path.ts';
import { isInsideAny, type Places } from './places.ts';

/** Hermes runs its Python outside the sandbox, so the agent must not change that. */
export function protectInterpreters(folders: readonly string[], places: Places): void {
  places.programs.push(...folders.map(realPath).filter((path) => !surrounds(path, places)));
}

/** The parts of the workspace from which Hermes's helpers may take their programs. */
export function notTheAgents(places: Places, canWrite: boolean): string[] {
  const home = realPath(places.userHome);
  const hidden =
    !canWrite && isInsideAny(home, places.workspace)
      ? readdirSync(home).flatMap((name) => (name.startsWith('.') ? join(home, name) : []))
      : [];
  return [places.root, ...places.programs, ...hidden].filter((path) => !surrounds(path, places));
}

function surrounds(path: string, { workspace }: Places): boolean {
  return workspace.some((folder) => isInside(folder, path));
}
