import { entryStatOf } from '../../system/files.ts';

/** A file's times come from a coarser clock than ours. */
const CLOCK_SLACK_MS = 20;

/** The files that the agent's calls have made, which it may therefore remove. */
export class OwnFiles {
  readonly #absentAt = new Map<string, number>();

  /** Takes the paths that a call is about to write. */
  expect(paths: readonly string[]): void {
    for (const path of paths) if (!entryStatOf(path)) this.#absentAt.set(path, Date.now());
  }

  /** A folder may have come to hold anything, and an older file was only moved here. */
  has(path: string): boolean {
    const absentAt = this.#absentAt.get(path);
    if (absentAt === undefined) return false;
    const status = entryStatOf(path);
    return !!status?.isFile() && status.birthtimeMs >= absentAt - CLOCK_SLACK_MS;
  }
}
