import { extname, join, relative, resolve } from 'node:path';
import type { FileText, GuardedReader } from '../files/guarded-reader.ts';
import { isWithin, withSlashes } from '../files/paths.ts';
import { type Note, warning } from './automation.ts';

/** What Hermes would find behind an automation's `script`. */
export type ScriptFile =
  | {
      status: 'found';
      /** Relative to `scripts/`, with links resolved. */
      path: string;
      interpreter: 'bash' | 'python';
      file: FileText;
      note?: Note;
    }
  /** Hermes fails on the first two. It may well run the others, which we could not read. */
  | { status: 'missing' | 'blocked' | 'unread' | 'no_home'; note: Note };

const OTHER_LANGUAGE = /\.([cm]?[jt]s|rb|pl|php|zsh|fish|ps1|bat|cmd|lua|exe)$/i;

/** Looks a script up as Hermes does. Nothing outside `scripts/` is opened. */
export function readJobScript(
  reader: GuardedReader,
  home: string | undefined,
  script: string,
  userHome: string,
): ScriptFile {
  if (home === undefined) {
    const message =
      'Its script was not read, because the store is outside a Hermes home. Inspect the home.';
    return { status: 'no_home', note: warning('script_unread', message) };
  }
  const named = join(home, 'scripts');
  const folder = reader.stat(named)?.realPath ?? named;
  const path = resolve(
    named,
    script.replace(/^~(?=\/)/, () => userHome),
  );
  const status = reader.stat(path);
  if (!(status ? isWithin(folder, status.realPath) : isWithin(named, path))) {
    const message =
      'Its script lies outside scripts/, so Hermes blocks it, and it was not read. Move it there.';
    return { status: 'blocked', note: warning('script_blocked', message) };
  }
  if (status?.kind !== 'file')
    return { status: 'missing', note: warning('script_missing', missingMessage(script)) };

  const file = reader.readText(path, { within: folder });
  if (!file.ok)
    return {
      status: 'unread',
      note: warning('script_unread', `Its script was not read. ${file.reason}`),
    };
  const isShell = ['.sh', '.bash'].includes(extname(status.realPath).toLowerCase());
  const isForeign =
    OTHER_LANGUAGE.test(status.realPath) || /^#!(?!.*(python|\buv\b))/.test(file.text);
  return {
    status: 'found',
    path: withSlashes(relative(folder, status.realPath)),
    interpreter: isShell ? 'bash' : 'python',
    file,
    note:
      !isShell && isForeign
        ? warning(
            'script_language',
            'Hermes runs every script but .sh and .bash with Python, whatever its first line says, so this one will fail. Call it from a .sh script.',
          )
        : undefined,
  };
}

function missingMessage(script: string): string {
  let fix = 'Put it there.';
  if (/\s/.test(script)) fix = 'A script takes no arguments.';
  else if (script.startsWith('scripts/')) fix = 'Leave out "scripts/".';
  return `Hermes will not find "${script}" in scripts/. ${fix}`;
}
