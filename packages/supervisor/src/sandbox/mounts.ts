import { dirname } from 'node:path';
import { statusOf } from '../system/files.ts';
import { isInside } from '../system/real-path.ts';

/** How commands see a path and all below it, until a deeper mount says otherwise. */
export interface Mount {
  path: string;
  access: 'write' | 'read' | 'hidden' | 'scratch';
  /** What stands there in place of the path's own content. */
  source?: string;
}

/** Without /dev/pts, which would show the user's terminals. Each command gets its own. */
const DEVICES = ['null', 'zero', 'full', 'random', 'urandom', 'tty'].map((name) => `/dev/${name}`);

/** Bubblewrap's words for a read-only machine with these mounts. Of two at one path, the later wins. */
export function mountArguments(wanted: readonly Mount[], emptyFile: string): string[] {
  const present = wanted.filter(({ path, source }) => kindOf(source ?? path) !== undefined);
  const mounts = outermostFirst([...pins(outermostFirst(present)), ...present]);
  const isMask = ({ access, path }: Mount): boolean =>
    access === 'hidden' && kindOf(path) === 'folder';
  const words = (mount: Mount): string[] => {
    const { path, access, source = path } = mount;
    if (access === 'scratch' || isMask(mount)) return ['--tmpfs', path];
    if (access === 'hidden') return ['--ro-bind', emptyFile, path];
    return [access === 'write' ? '--bind' : '--ro-bind', source, path];
  };
  const isWholeMachine = ({ path }: Mount): boolean => path === '/';
  return [
    ...words(mounts.find(isWholeMachine) ?? { path: '/', access: 'read' }),
    '--proc',
    '/proc',
    '--tmpfs',
    '/dev',
    ...DEVICES.flatMap((device) => ['--dev-bind', device, device]),
    ...mounts.filter((mount) => !isWholeMachine(mount)).flatMap(words),
    // Last, since the mounts below a mask need their folders made in it.
    ...mounts.filter(isMask).flatMap(({ path }) => ['--remount-ro', path]),
  ];
}

/** The mount that decides how commands see `path`. */
export function mountOver(path: string, mounts: readonly Mount[]): Mount | undefined {
  return outermostFirst(mounts).findLast((mount) => isInside(path, mount.path));
}

/** A mount point cannot be renamed, so these keep a guarded path from being moved aside. */
function pins(mounts: readonly Mount[]): Mount[] {
  return mounts.flatMap(({ path, access }) => {
    const around = mountOver(dirname(path), mounts);
    if (access === 'write' || around?.access !== 'write' || around.source) return [];
    const between: Mount[] = [];
    for (let above = dirname(path); above.length > around.path.length; above = dirname(above))
      between.push({ path: above, access: 'write' });
    return between;
  });
}

function outermostFirst(mounts: readonly Mount[]): Mount[] {
  const byPath = new Map(mounts.map((mount) => [mount.path, mount]));
  return [...byPath.values()].sort((a, b) => a.path.length - b.path.length);
}

function kindOf(path: string): 'folder' | 'file' | undefined {
  const status = statusOf(path);
  return status && (status.isDirectory() ? 'folder' : 'file');
}
