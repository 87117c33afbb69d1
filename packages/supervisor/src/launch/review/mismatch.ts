import { join } from 'node:path';
import { CommandError, EXIT } from '@ouroboros-hermes/core/errors';
import { sha256 } from '@ouroboros-hermes/core/hash';
import { bytesOf } from '../../system/files.ts';
import type { CopiedFile } from '../../terms/review.ts';

const MOST_LINES = 40;

/** A file's bytes, if they are the reviewed ones. */
export function reviewedBytes(path: string, file: CopiedFile): Buffer | undefined {
  const bytes = bytesOf(path);
  return bytes && sha256(bytes) === file.sha256 ? bytes : undefined;
}

/** Throws the diff, unless the handoff holds exactly the reviewed files. */
export function refuseChanges(
  folder: string,
  files: readonly CopiedFile[],
  present: readonly string[],
  originalOf: (file: CopiedFile) => string,
): void {
  const known = new Set(files.map(({ from }) => from));
  const diff = [
    ...files.flatMap((file) => changeOf(join(folder, file.from), file, originalOf(file))),
    ...present.filter((path) => !known.has(path)).map((path) => `added     ${path}`),
  ];
  if (diff.length > 0) throw mismatch(folder, diff, 'Convert or import it again, and review that.');
}

export function mismatch(folder: string, diff: readonly string[], fix: string): CommandError {
  const rest = diff.length > MOST_LINES ? [`and ${diff.length - MOST_LINES} more lines`] : [];
  const lines = [...diff.slice(0, MOST_LINES), ...rest].map((line) => `  ${line}\n`).join('');
  return new CommandError(
    'review_mismatch',
    `This is not what was reviewed in ${folder}, so nothing ran:\n${lines}${fix}`,
    EXIT.blocked,
  );
}

function changeOf(path: string, file: CopiedFile, original: string): string[] {
  const bytes = bytesOf(path);
  if (!bytes) return [`missing   ${file.from}`];
  const hash = sha256(bytes);
  if (hash === file.sha256) return [];
  // A handoff keeps only the hash, so lines can be shown while the original is still as it was.
  const before = reviewedBytes(original, file);
  return [
    `modified  ${file.from} (${file.sha256.slice(0, 12)} is now ${hash.slice(0, 12)})`,
    ...(before && !before.includes(0) ? changedLines(String(before), String(bytes)) : []),
  ];
}

function changedLines(before: string, after: string): string[] {
  const onlyIn = (text: string, other: string, sign: string): string[] => {
    const shared = new Set(other.split(/\r?\n/));
    return text.split(/\r?\n/).flatMap((line) => (shared.has(line) ? [] : `  ${sign} ${line}`));
  };
  return [...onlyIn(before, after, '-'), ...onlyIn(after, before, '+')];
}
