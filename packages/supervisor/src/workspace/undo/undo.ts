import { chmodSync, rmdirSync, rmSync, unlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf, systemErrorCode } from '@ouroboros-hermes/core/errors';
import { sha256 } from '@ouroboros-hermes/core/hash';
import { onDisk } from '../../system/spelling.ts';
import type { SessionChanges } from '../changes/session-changes.ts';
import { type Entry, isClosed, isSame } from '../snapshot/entry.ts';
import { readContent, readEntry } from '../snapshot/read-entry.ts';
import { isReachable, OPEN, Placer } from './disk.ts';
import {
  CONTENTS_UNSAVED,
  isBytecode,
  isFolder,
  type Kept,
  objectionTo,
  planSteps,
  type Step,
} from './steps.ts';

// There is no journal. The store has both sides of each change, a path is touched only while it
// holds one of them, and so an undo that was killed is finished, or taken back, by running again.

export interface Restored {
  path: string;
  kind: Entry['kind'];
  action: 'reverted' | 'recreated' | 'removed';
}

export interface UndoResult {
  restored: Restored[];
  kept: Kept[];
}

/** Takes back a session's changes or, as a redo, makes them again. The caller holds its lock. */
export function undoChanges(
  sessionId: string,
  changes: SessionChanges,
  isRedo: boolean,
): UndoResult {
  const { steps, kept } = planSteps(changes.changes, isRedo);
  return new Undoing(changes, new Placer(sessionId), kept).take(steps);
}

class Undoing {
  readonly #restored = new Map<string, Restored>();
  readonly #kept: Map<string, Kept>;
  readonly #givenUp = new Set<Step>();
  /** The modes that opened folders must be left with. */
  readonly #modes = new Map<Step, number>();

  constructor(
    private readonly copies: Pick<SessionChanges, 'contentOf' | 'keep'>,
    private readonly placer: Placer,
    kept: readonly Kept[],
  ) {
    this.#kept = new Map(kept.map((each) => [each.path, each]));
  }

  take(steps: readonly Step[]): UndoResult {
    const deepestFirst = steps.toReversed();
    for (const folder of new Set(steps.map(({ path }) => dirname(path)))) this.placer.sweep(folder);
    this.#each(
      steps.filter(({ from, to }) => isFolder(from) || isFolder(to)),
      (step) => this.#open(step),
    );
    this.#each(
      deepestFirst.filter(({ from, to }) => from && (!to || isFolder(from) !== isFolder(to))),
      (step) => this.#remove(step),
    );
    this.#each(steps, (step) => this.#make(step));
    for (const step of deepestFirst) this.#try(step, () => this.#close(step));
    const byPath = (a: { path: string }, b: { path: string }): number => (a.path < b.path ? -1 : 1);
    return {
      restored: [...this.#restored.values()].sort(byPath),
      kept: [...this.#kept.values()].sort(byPath),
    };
  }

  #open(step: Step): void {
    const now = this.#due(step);
    if (!isFolder(now)) return;
    this.#modes.set(step, isFolder(step.from) ? step.from.mode : now.mode);
    if ((now.mode & OPEN) !== OPEN) chmodSync(onDisk(step.path), now.mode | OPEN);
  }

  #remove(step: Step): void {
    const { path, from, to } = step;
    const now = this.#due(step);
    if (!now || isFolder(now) !== isFolder(from) || (to && !this.#contentFor(step))) return;
    if (!isFolder(now)) unlinkSync(onDisk(path));
    else if (isBytecode(path)) rmSync(onDisk(path), { recursive: true });
    else rmdirSync(onDisk(path));
    this.#modes.delete(step);
    if (!to && !isBytecode(path))
      this.#restored.set(path, { path, kind: now.kind, action: 'removed' });
  }

  #make(step: Step): void {
    const { path, from, to } = step;
    const now = to ? this.#due(step) : undefined;
    if (!to || now === undefined) return;
    if (!isReachable(path))
      return this.#keep(step, 'changed_since', 'its folder is gone, or is now a link');
    const content = this.#contentFor(step);
    if (!content) return;
    if (!isFolder(now)) this.placer.place(path, to, content);
    if (isFolder(to)) this.#modes.set(step, to.mode);
    this.#restored.set(path, { path, kind: to.kind, action: from ? 'reverted' : 'recreated' });
  }

  #close(step: Step): void {
    const mode = this.#modes.get(step);
    if (mode === undefined) return;
    const { path, to } = step;
    const isRestored = isFolder(to) && !this.#givenUp.has(step);
    chmodSync(onDisk(path), isRestored ? to.mode : mode);
    // Opening it may have been all that its step asked for.
    if (isRestored && !this.#restored.has(path))
      this.#restored.set(path, { path, kind: 'folder', action: 'reverted' });
  }

  /** What is at a step's path, saved and ready to be replaced. Undefined if it is done, or must stay. */
  #due(step: Step): Entry | null | undefined {
    const path = onDisk(step.path);
    const now = isReachable(step.path) ? readEntry(path) : null;
    if (now === undefined)
      return this.#keep(
        step,
        'failed',
        'it cannot be looked at; check the permissions of its folder',
      );
    const content = now?.kind === 'file' && !now.unsaved ? readContent(path) : undefined;
    if (now?.kind === 'file' && content) now.hash = sha256(content);
    if (isSame(now, step.to)) return undefined;
    const objection = objectionTo(step, now);
    if (objection) return this.#keep(step, objection.reason, objection.message);
    if (content) this.copies.keep(content);
    return now;
  }

  #contentFor(step: Step): Buffer | undefined {
    const content =
      step.to?.kind === 'file' ? this.copies.contentOf(step.to.hash ?? '') : Buffer.of();
    if (!content) this.#keep(step, 'not_saved', 'no copy to restore: it is damaged or gone');
    return content;
  }

  #each(steps: readonly Step[], action: (step: Step) => void): void {
    for (const step of steps) if (!this.#givenUp.has(step)) this.#try(step, () => action(step));
  }

  /** One path that fails does not hold up the others. */
  #try(step: Step, action: () => void): void {
    try {
      action();
    } catch (error) {
      const code = systemErrorCode(error);
      if (!code) throw error;
      if (code !== 'ENOTEMPTY') this.#keep(step, 'failed', messageOf(error).split(',')[0] ?? code);
      else if (isClosed(step.from)) this.#keep(step, 'not_saved', CONTENTS_UNSAVED);
      else this.#keep(step, 'not_empty', 'it holds files that stay');
    }
  }

  #keep(step: Step, reason: Kept['reason'], message: string): undefined {
    this.#givenUp.add(step);
    this.#kept.set(step.path, { path: step.path, reason, message });
  }
}
