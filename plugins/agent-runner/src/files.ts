import { readFileSync, statSync } from 'node:fs';

/** The text of a file that may not be there. A pipe or a device, which could block, counts as absent. */
export function textOf(path: string): string {
  try {
    return statSync(path).isFile() ? new TextDecoder().decode(readFileSync(path)) : '';
  } catch {
    return '';
  }
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
