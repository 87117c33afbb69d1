import { existsSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { CommandContext, CommandResult } from '@ouroboros-hermes/core';
import { systemErrorCode } from '@ouroboros-hermes/core/errors';
import { view } from '@ouroboros-hermes/core/terminal/view';
import { count } from '@ouroboros-hermes/core/text/words';
import { allSummaries } from '@ouroboros-hermes/supervisor/closing/all-summaries';
import { lockHolder, tryLock } from '@ouroboros-hermes/supervisor/session/store/lock';
import { isSessionId, logSize, Session } from '@ouroboros-hermes/supervisor/session/store/store';
import { savedSummary, type Summary } from '@ouroboros-hermes/supervisor/session/store/summary';
import { freeStores } from '@ouroboros-hermes/supervisor/workspace/changes/free-stores';

const DEFAULT_DAYS = 30;
const DAY_MILLISECONDS = 86_400_000;
const SETTING_UP_MILLISECONDS = 3_600_000;

export async function prune(
  { olderThan = DEFAULT_DAYS, dryRun }: { olderThan: number | undefined; dryRun: boolean },
  { host }: CommandContext,
): Promise<CommandResult> {
  const cutoff = Date.now() - olderThan * DAY_MILLISECONDS;
  const old = (await allSummaries(host.stateDir)).filter(
    ({ status, updated_at }) => status !== 'running' && Date.parse(updated_at) <= cutoff,
  );
  const pruned = dryRun ? old : old.filter((summary) => remove(summary, host.stateDir));
  if (!dryRun) removeRemnants(host.stateDir, cutoff);
  const ids = pruned.map(({ session_id }) => session_id);
  const freed = freeStores(host.stateDir, ids, dryRun);
  const headline = `${dryRun ? 'Would delete' : 'Deleted'} ${count(pruned.length, 'session')} that ended over ${count(olderThan, 'day')} ago.`;
  return {
    document: { dry_run: dryRun, pruned: ids, freed_bytes: freed },
    view: () => [
      view.line(headline),
      view.table(
        pruned.map(({ session_id, title }) => [session_id, title]),
        { indent: 2 },
      ),
      ...(freed > 0
        ? [view.line(`${dryRun ? 'Would free' : 'Freed'} ${sizeWords(freed)} of saved files.`)]
        : []),
    ],
  };
}

function sizeWords(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${Math.round(bytes / 1e6)} MB`;
}

/** False if the session was resumed in the meantime, or another command has pruned it. */
function remove({ session_id, updated_at }: Summary, stateDir: string): boolean {
  const session = new Session(stateDir, session_id);
  try {
    const release = tryLock(session.path('locks'));
    if (!release || (savedSummary(session)?.updated_at ?? updated_at) !== updated_at) {
      release?.();
      return false;
    }
    // Renamed first, so that nobody finds half a session.
    renameSync(session.folder, `${session.folder}.pruned`);
  } catch (error) {
    if (systemErrorCode(error) === 'ENOENT') return false;
    throw error;
  }
  rmSync(`${session.folder}.pruned`, { recursive: true, force: true });
  return true;
}

/** What a command that was killed left behind: half-deleted sessions, and those that never began. */
function removeRemnants(stateDir: string, cutoff: number): void {
  const folder = join(stateDir, 'sessions');
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const session = new Session(stateDir, name);
    const changed = statSync(session.folder, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    const isUnborn =
      isSessionId(name) &&
      logSize(session) === 0 &&
      changed <= Math.min(cutoff, Date.now() - SETTING_UP_MILLISECONDS) &&
      !lockHolder(session.path('locks'));
    if (isUnborn || name.endsWith('.pruned'))
      rmSync(session.folder, { recursive: true, force: true });
  }
}
