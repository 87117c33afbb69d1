import { dirname } from 'node:path';
import { statOf } from '../../system/files.ts';
import { type Mount, mountOver, outermostFirst } from '../confinement.ts';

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

function kindOf(path: string): 'folder' | 'file' | undefined {
  const status = statOf(path);
  return status && (status.isDirectory() ? 'folder' : 'file');
}
