import { join } from 'node:path';
import { fileText, isFolder, statOf } from '../files.ts';
import { commonFolderOf, entriesOf, type Repository } from './repositories.ts';

// Read as files, since git itself would obey a configuration that the agent may have written.

const OBJECT_ID = /^(?:[\da-f]{40}|[\da-f]{64})$/;
const MOST_REFS = 20_000;
const MOST_BYTES = 16 * 2 ** 20;

export interface RepositoryRefs extends Repository {
  /** Object ids by full name. `HEAD` may hold a branch's name instead. Null in the reftable format. */
  refs: Record<string, string> | null;
}

/** Worktrees share their branches, which are told with the first of them alone. */
export function refsOf(repositories: readonly Repository[]): RepositoryRefs[] {
  const folders = new Set<string>();
  const shared = new Set<string>();
  // A submodule is found twice, and its working tree is the better name for it.
  const ordered = repositories.toSorted(
    (a, b) => Number(a.top === a.folder) - Number(b.top === b.folder),
  );
  return ordered.flatMap(({ folder, top }) => {
    if (folders.has(folder)) return [];
    const common = commonFolderOf(folder);
    const isFirst = !shared.has(common);
    folders.add(folder);
    shared.add(common);
    if (isFolder(join(common, 'reftable'))) return { folder, top, refs: null };
    const head = shortText(join(folder, 'HEAD'))
      .trim()
      .replace(/^ref: */, '');
    const isSound = OBJECT_ID.test(head) || head.startsWith('refs/');
    return {
      folder,
      top,
      refs: { ...(isSound && { HEAD: head }), ...(isFirst && sharedRefs(common)) },
    };
  });
}

export function isObjectId(text: string | null | undefined): text is string {
  return OBJECT_ID.test(text ?? '');
}

function sharedRefs(common: string): Record<string, string> {
  const packed = shortText(join(common, 'packed-refs')).matchAll(/^([\da-f]+) (refs\/\S+)$/gm);
  const refs = new Map([...packed].map(([, id = '', name = '']) => [name, id]));
  const folders = ['refs'];
  let seen = 0;
  for (const folder of folders) {
    for (const entry of seen < MOST_REFS ? entriesOf(join(common, folder)) : []) {
      const name = `${folder}/${entry.name}`;
      if (++seen > MOST_REFS) break;
      if (entry.isDirectory()) folders.push(name);
      else refs.set(name, shortText(join(common, name)).trim());
    }
  }
  return Object.fromEntries([...refs].filter(([, id]) => isObjectId(id)));
}

function shortText(file: string): string {
  return (statOf(file)?.size ?? 0) <= MOST_BYTES ? fileText(file) : '';
}
