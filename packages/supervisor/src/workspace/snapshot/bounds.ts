import { splitHome } from '@ouroboros-hermes/hermes-parse/home/hermes-home';
import { isInside, realPath } from '../../system/real-path.ts';
import { spell } from '../../system/spelling.ts';
import type { Settings } from '../../terms/settings.ts';

/** What a snapshot covers. */
export interface Bounds {
  /** The working folder first. */
  roots: string[];
  /** Our state, and Hermes's homes. A root inside one counts all the same. */
  excluded: string[];
}

export function boundsOf(
  { cwd, add_dirs }: Pick<Settings, 'cwd' | 'add_dirs'>,
  stateDir: string,
  hermesHomes: readonly string[],
): Bounds {
  const state = resolved(stateDir);
  const roots = [cwd, ...add_dirs].map(resolved).filter((root) => !isInside(root, state));
  return hermesHomes.reduce(withoutHome, { roots: [...new Set(roots)], excluded: [state] });
}

export function withoutHome({ roots, excluded }: Bounds, home: string): Bounds {
  const homes = [home, splitHome(home).root].map(resolved);
  return {
    roots: roots.filter((root) => !homes.includes(splitHome(root).root) && !homes.includes(root)),
    excluded: [...new Set([...excluded, ...homes])],
  };
}

/** The innermost root that holds a path, if the path is within bounds. */
export function rootOf(path: string, { roots, excluded }: Bounds): string | undefined {
  const [root] = roots.filter((each) => isInside(path, each)).sort((a, b) => b.length - a.length);
  if (root === undefined) return undefined;
  return excluded.some((each) => isInside(path, each) && isInside(each, root)) ? undefined : root;
}

function resolved(path: string): string {
  return spell(realPath(path));
}
