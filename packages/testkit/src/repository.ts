import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const REPOSITORY_ROOT = fileURLToPath(new URL('../../..', import.meta.url));

export function fixturePath(...parts: string[]): string {
  return join(REPOSITORY_ROOT, 'fixtures', ...parts);
}

/** The built binary of the plugin in `plugins/<folder>`. */
export function pluginBinary(folder: string): string {
  return join(REPOSITORY_ROOT, 'plugins', folder, 'dist', 'cli.js');
}
