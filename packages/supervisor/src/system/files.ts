import { lstatSync, type PathLike, readFileSync, type Stats, statSync } from 'node:fs';

/** What a path leads to, or nothing where that cannot be told. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** As `statOf`, but a link stands for itself. */
export function entryStatOf(path: PathLike): Stats | undefined {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}

export function isFile(path: string): boolean {
  return statOf(path)?.isFile() ?? false;
}

export function isExecutable(path: string): boolean {
  const status = statOf(path);
  return !!status?.isFile() && (status.mode & 0o111) !== 0;
}

export function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() ?? false;
}

/** A file that may not be there. A pipe or a device, which could block, counts as absent. */
export function bytesOf(path: string): Buffer | undefined {
  try {
    return isFile(path) ? readFileSync(path) : undefined;
  } catch {
    return undefined;
  }
}

/** Empty where `bytesOf` has nothing. */
export function fileText(path: string): string {
  try {
    return new TextDecoder().decode(bytesOf(path));
  } catch {
    // Too long for a string.
    return '';
  }
}
