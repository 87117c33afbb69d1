import { chmodSync, cpSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { CommandError, EXIT, messageOf } from '../errors.ts';

/** A plugin's binary, within its folder. */
export const BINARY_FILE = join('dist', 'cli.js');

/** npm packs these whatever `files` says. */
const ALWAYS_PACKED = ['package.json', 'README.md', 'LICENSE'];

/**
 * Copies what a package publishes. The host takes a whole folder and refuses links that leave it,
 * so it cannot be given a checkout, or a package with node_modules of its own.
 */
export function copyPackage(source: string, target: string): void {
  try {
    const { files } = JSON.parse(readFileSync(join(source, 'package.json'), 'utf8')) as {
      files: string[];
    };
    rmSync(target, { recursive: true, force: true });
    mkdirSync(target, { recursive: true, mode: 0o700 });
    const present = ALWAYS_PACKED.filter((name) => existsSync(join(source, name)));
    for (const entry of [...files, ...present]) {
      cpSync(join(source, entry), join(target, entry), {
        recursive: true,
        dereference: true,
        filter: (path) => basename(path) !== '__pycache__',
      });
    }
    chmodSync(join(target, BINARY_FILE), 0o755);
  } catch (error) {
    throw new CommandError(
      'package_not_copied',
      `Cannot copy the package ${source} to ${target}: ${messageOf(error)}\nNothing was installed. Check that the package is whole, and that the copy can be written.`,
      EXIT.failed,
    );
  }
}
