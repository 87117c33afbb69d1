import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished, vi } from 'vitest';

export type FileTree = Record<string, string | Uint8Array>;

export function writeTree(root: string, files: FileTree): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

/** Every file under `root` as text, keyed by relative path. */
export function readTree(root: string): Record<string, string> {
  const paths = readdirSync(root, { recursive: true, encoding: 'utf8' }).sort();
  return Object.fromEntries(
    paths
      .filter((path) => statSync(join(root, path), { throwIfNoEntry: false })?.isFile())
      .map((path) => [path, readFileSync(join(root, path), 'utf8')]),
  );
}

/** A process that is winding up may still write there, and `maxRetries` does not list a folder anew. */
export function removeTree(root: string): Promise<void> {
  return vi.waitFor(() => {
    rmSync(root, { recursive: true, force: true });
  }, 8000);
}

/** A temporary folder holding `files`, removed when the current test ends. */
export function scratch(files: FileTree = {}): string {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'oh-')));
  onTestFinished(() => removeTree(root));
  writeTree(root, files);
  return root;
}
