import { join } from 'node:path';
import type { FileSource } from '../files/file-source.ts';
import { LIMITS } from '../limits.ts';
import { parseDotenv } from './dotenv.ts';

/** The names to which a profile's `.env` gives a value. No value leaves this function. */
export function readSetVariables(
  source: FileSource,
  profileFolder: string,
): { file: string; names: Set<string> } | undefined {
  const file = join(profileFolder, '.env');
  try {
    const status = source.stat(file);
    if (status?.kind !== 'file' || status.size > LIMITS.fileBytes) return undefined;
    const set = [...parseDotenv(source.read(status.realPath))].filter(([, value]) => value !== '');
    return { file, names: new Set(set.map(([name]) => name)) };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === undefined) throw error;
    return undefined;
  }
}
