import { existsSync, readdirSync } from 'node:fs';
import { isFile, fileText } from '../../system/files.ts';
import type { StoredText } from './events.ts';
import type { Session } from '../store/store.ts';

/** Where a text that was too long for the log is kept, below its session or its export. */
export const LONG_TEXT_FILE = /^outputs\/(\d+)\.txt$/;

/** As much of a text as was kept. */
export function longestText(session: Session, { text, file = '' }: StoredText): string {
  return (LONG_TEXT_FILE.test(file) && fileText(`${session.folder}/${file}`)) || text;
}

export function longTextFiles(session: Session): string[] {
  const folder = session.path('outputs');
  return (existsSync(folder) ? readdirSync(folder) : [])
    .map((name) => `outputs/${name}`)
    .filter((file) => LONG_TEXT_FILE.test(file) && isFile(`${session.folder}/${file}`));
}
