import { isInside } from '../system/real-path.ts';

/** What a launch's programs may see and reach. The policy decides it, and a back end enforces it. */
export interface Confinement {
  /** The rest of the machine can be read, and not changed. */
  mounts: Mount[];
  /** Files that are seen with another text. */
  rewritten: [path: string, text: string][];
  /** Where package managers keep their caches. */
  caches: string;
  /** Of this machine's localhost. */
  ports: readonly number[];
  /** The folders in which a back end may look for its own programs. */
  searchPath: string;
  userHome: string;
}

/** How commands see a path and all below it, until a deeper mount says otherwise. */
export interface Mount {
  path: string;
  access: 'write' | 'read' | 'hidden' | 'scratch';
  /** What stands there in place of the path's own content. */
  source?: string;
  /** Left out by a back end that could hold it only by fixing the folder around it. */
  isOptional?: boolean;
}

/** The mount that decides how commands see `path`. */
export function mountOver(path: string, mounts: readonly Mount[]): Mount | undefined {
  return outermostFirst(mounts).findLast((mount) => isInside(path, mount.path));
}

export function outermostFirst(mounts: readonly Mount[]): Mount[] {
  const byPath = new Map(mounts.map((mount) => [mount.path, mount]));
  return [...byPath.values()].sort((a, b) => a.path.length - b.path.length);
}
