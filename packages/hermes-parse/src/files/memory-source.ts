import { posix } from 'node:path';
import type { FileSource } from './file-source.ts';

/** Files held in memory. Their paths are taken from `/`, and folders are implied. */
export function memorySource(contents: Readonly<Record<string, string | Uint8Array>>): FileSource {
  const files = new Map<string, Uint8Array>();
  const folders = new Map<string, Set<string>>([['/', new Set()]]);
  for (const [name, content] of Object.entries(contents)) {
    files.set(
      absolute(name),
      typeof content === 'string' ? new TextEncoder().encode(content) : content,
    );
    for (let path = absolute(name); path !== '/'; path = posix.dirname(path)) {
      const parent = posix.dirname(path);
      folders.set(parent, (folders.get(parent) ?? new Set<string>()).add(posix.basename(path)));
    }
  }

  return {
    stat(path) {
      const realPath = absolute(path);
      const bytes = files.get(realPath);
      if (!bytes && !folders.has(realPath)) return undefined;
      return {
        kind: bytes ? 'file' : 'directory',
        realPath,
        size: bytes?.length ?? 0,
        executable: false,
      };
    },
    list: (path) =>
      [...(folders.get(absolute(path)) ?? missing(path))].map((name) => ({
        name,
        kind: files.has(absolute(`${path}/${name}`)) ? 'file' : 'directory',
      })),
    read: (path) => files.get(absolute(path)) ?? missing(path),
  };
}

function absolute(path: string): string {
  return posix.resolve('/', path);
}

function missing(path: string): never {
  throw Object.assign(new Error(`no such file or folder: ${path}`), { code: 'ENOENT' });
}
