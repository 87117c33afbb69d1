import { basename, dirname } from 'node:path';
import type { Change } from '../changes/record.ts';
import { type Entry, isClosed, isSame, isUnsaved } from '../snapshot/entry.ts';
import { OPEN } from './disk.ts';

export type KeptReason = 'changed_since' | 'not_saved' | 'not_watched' | 'not_empty' | 'failed';

export interface Kept {
  path: string;
  reason: KeptReason;
  message: string;
}

/** One path's way back or, in a redo, forward again. */
export interface Step {
  path: string;
  from: Entry | null;
  to: Entry | null;
  late: boolean;
}

const UNSAVED_WORDS = {
  too_large: 'too large to save',
  no_room: 'there was no room to save it',
  unreadable: 'it could not be read',
  special: 'not a regular file',
};

export const CONTENTS_UNSAVED = 'a folder whose contents were not saved';

/** The steps, parents first, and what is known beforehand to stay as it is. */
export function planSteps(
  changes: readonly Change[],
  isRedo: boolean,
): { steps: Step[]; kept: Kept[] } {
  const parents = new Set(changes.map(({ path }) => dirname(path)));
  const steps: Step[] = [];
  const kept: Kept[] = [];
  for (const [at, { path, before, after, late: isLate = false }] of changes.entries()) {
    const [from, to] = isRedo ? [before, after] : [after, before];
    const late = isLate && !isRedo;
    if (changes[at + 1]?.path === path) {
      if (!isRedo)
        kept.push({
          path,
          reason: 'changed_since',
          message: 'changed between two launches, so it goes back only that far',
        });
    } else if (isClosed(to) && (!isFolder(from) || isSame(from, to))) {
      if (!isBytecode(path)) kept.push({ path, reason: 'not_saved', message: CONTENTS_UNSAVED });
      // Empty, it would only pass for what it was.
      if (parents.has(path)) steps.push({ path, from, to, late });
    } else steps.push({ path, from, to, late });
  }
  return { steps, kept };
}

/** Why a step may not be taken, given what is at its path now. */
export function objectionTo(
  { from, to, late }: Step,
  now: Entry | null,
): Omit<Kept, 'path'> | undefined {
  if (to?.kind === 'file' && isUnsaved(to)) {
    return {
      reason: 'not_saved',
      message: `no copy to restore: ${UNSAVED_WORDS[to.unsaved ?? 'unreadable']}`,
    };
  }
  // A killed undo leaves this between removing one kind and making the other.
  const isHalfway = isFolder(from) !== isFolder(to);
  if (now === null && (isHalfway || isUnsaved(from) || late)) return undefined;
  if (!isAsLeft(from, to, now))
    return { reason: 'changed_since', message: now ? 'changed since' : 'removed since' };
  if (late)
    return {
      reason: 'not_watched',
      message:
        'changed after the supervisor died, so perhaps by you; if not, move it away and run this again',
    };
  if (from?.kind === 'file' && isUnsaved(from)) {
    return {
      reason: 'not_saved',
      message: `${UNSAVED_WORDS[from.unsaved ?? 'unreadable']}${to ? '; move it away and run this again' : ''}`,
    };
  }
  return undefined;
}

/** A killed undo may have left a folder open. */
function isAsLeft(from: Entry | null, to: Entry | null, now: Entry | null): boolean {
  const isOpened = (entry: Entry | null): boolean =>
    isFolder(entry) && isFolder(now) && now.mode === (entry.mode | OPEN);
  return isSame(from, now) || isOpened(from) || isOpened(to);
}

export function isFolder(
  entry: Entry | null | undefined,
): entry is Extract<Entry, { kind: 'folder' }> {
  return entry?.kind === 'folder';
}

/** Python makes these again, and nobody wants to hear of them. */
export function isBytecode(path: string): boolean {
  return basename(path) === '__pycache__';
}
