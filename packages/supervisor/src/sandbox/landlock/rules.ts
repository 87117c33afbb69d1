import { readdirSync, statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { entryStatOf } from '../../system/files.ts';
import { isInside } from '../../system/real-path.ts';
import { type Mount, mountOver, outermostFirst } from '../confinement.ts';

// Landlock can only allow, and a rule on a folder holds for all below it. So where a mount takes
// something away, each folder on the way to it gets no rule, and its other entries get one each.

/** Without /dev/pts, which holds the user's terminals. */
const DEVICES = 'null zero full random urandom tty ptmx pts/ptmx'.split(' ');
/** Named semaphores live here, and so Python's process pools need it. */
export const SHARED_MEMORY = '/dev/shm';

const MACHINE: Mount[] = [
  { path: '/', access: 'read' },
  { path: '/proc', access: 'read' },
  { path: '/dev', access: 'hidden' },
];

/** The keeper's `Plan` says what each is for. */
interface FileRules {
  readable: string[];
  writable: string[];
  shared: string[];
  listable: string[];
  open_sockets: string[];
  hidden_sockets: string[];
}

interface Cover {
  whole: string[];
  /** Allowed, but with something below that is not. */
  split: string[];
}

export function rulesFor(wanted: readonly Mount[]): { rules: FileRules; fixedFolders: string[] } {
  const present = outermostFirst([...MACHINE, ...wanted]).filter(
    ({ path, isOptional }) => !isOptional && entryStatOf(path),
  );
  // A socket is not opened but connected to, which the keeper judges.
  const sockets = present.filter(({ path }) => entryStatOf(path)?.isSocket());
  const mounts = present.filter((mount) => !sockets.includes(mount));
  const reading = cover(mounts, isShown);
  const writing = cover(mounts, (mount) => isShown(mount) && mount.access === 'write');
  const isMemoryFree = !mounts.some(({ path }) => isInside(path, SHARED_MEMORY));
  const rules = {
    readable: reading.whole,
    writable: writing.whole,
    shared: [...DEVICES.map((name) => `/dev/${name}`), ...(isMemoryFree ? [SHARED_MEMORY] : [])],
    listable: reading.split,
    open_sockets: sockets.filter(isShown).map(({ path }) => path),
    hidden_sockets: sockets.filter((mount) => !isShown(mount)).flatMap(identityOf),
  };
  return { rules, fixedFolders: writing.split };
}

/** Nothing can be put in a path's place, so what it would have covered is hidden. */
function isShown({ access, source }: Mount): boolean {
  return (access === 'read' || access === 'write') && source === undefined;
}

function cover(mounts: readonly Mount[], isAllowed: (mount: Mount) => boolean): Cover {
  const barred = mounts.filter((mount) => !isAllowed(mount)).map(({ path }) => path);
  const found: Cover = { whole: [], split: [] };
  const allow = (path: string): void => {
    const below = barred.filter((each) => isInside(each, path));
    if (below.length === 0) found.whole.push(path);
    else if (!below.includes(path)) {
      found.split.push(path);
      for (const name of entriesOf(path, below)) allow(join(path, name));
    }
  };
  for (const { path } of mounts.filter(isAllowed)) {
    if (path === '/' || !isAllowed(mountOver(dirname(path), mounts) as Mount)) allow(path);
  }
  return found;
}

/** A link is judged where it leads. Of a folder that cannot be listed, we know only `known`. */
function entriesOf(folder: string, known: readonly string[]): Iterable<string> {
  try {
    const entries = readdirSync(folder, { withFileTypes: true });
    return entries.flatMap((entry) => (entry.isSymbolicLink() ? [] : entry.name));
  } catch {
    return new Set(known.flatMap((path) => relative(folder, path).split('/', 1)));
  }
}

function identityOf({ path }: Mount): string[] {
  const status = statSync(path, { bigint: true, throwIfNoEntry: false });
  return status ? [`${status.dev}:${status.ino}`] : [];
}
