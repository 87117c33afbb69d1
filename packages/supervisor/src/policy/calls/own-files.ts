import { entryStatOf } from '../../system/files.ts';

/** A file's times come from a coarser clock than ours. */
const CLOCK_SLACK_MS = 20;

interface SavedFiles {
  include(paths: readonly string[]): void;
  holds(path: string): boolean;
}

/** The files that the agent may remove: those that its calls made, and those that `undo` can restore. */
export class OwnFiles {
  readonly #absentAt = new Map<string, number>();

  constructor(private readonly saved?: () => SavedFiles | undefined) {}

  /** Takes the paths that a call is about to write. */
  expect(paths: readonly string[]): void {
    this.saved?.()?.include(paths);
    for (const path of paths) if (!entryStatOf(path)) this.#absentAt.set(path, Date.now());
  }

  /** A folder may have come to hold anything, and an older file was only moved here. */
  has(path: string): boolean {
    if (this.saved?.()?.holds(path)) return true;
    const absentAt = this.#absentAt.get(path);
    if (absentAt === undefined) return false;
    const status = entryStatOf(path);
    return !!status?.isFile() && status.birthtimeMs >= absentAt - CLOCK_SLACK_MS;
  }
}
