import { count } from '@ouroboros-hermes/core/text/words';
import type { ChangedFile } from '../../session/log/events.ts';
import type { Launch } from '../../session/state.ts';
import { ownCommand } from '../next-commands.ts';
import type { SessionReport } from '../schema.ts';

const KINDS = ['added', 'modified', 'deleted'] as const;

export function changesReport(
  sessionId: string,
  launches: readonly Launch[],
  newest: Launch,
  files: readonly ChangedFile[],
): SessionReport['changes'] {
  const told = launches.flatMap(({ latest }) => latest.workspace_changed ?? []);
  const total = (kind: ChangedFile['change']): number =>
    told.reduce(
      (sum, { unlisted }) => sum + (unlisted?.[kind] ?? 0),
      files.filter(({ change }) => change === kind).length,
    );
  const commits = told.reduce((sum, each) => sum + (each.commits ?? 0), 0);
  // An export brings no snapshot with it.
  const own = launches.slice(launches.findLastIndex(({ latest }) => latest.imported) + 1);
  const isSaved = own.some(({ latest }) => latest.workspace_changed?.saved);
  const command = (name: string): string | null =>
    isSaved && files.length + commits > 0
      ? ownCommand(newest.start.invocation, name, sessionId)
      : null;
  return {
    added: total('added'),
    modified: total('modified'),
    deleted: total('deleted'),
    commits,
    diff: command('diff'),
    undo: command('undo'),
  };
}

/** Such as "2 added, 1 deleted, 1 commit". Empty if nothing changed. */
export function countWords(changes: SessionReport['changes']): string {
  return [
    ...KINDS.flatMap((kind) => (changes[kind] > 0 ? `${changes[kind]} ${kind}` : [])),
    ...(changes.commits > 0 ? [count(changes.commits, 'commit')] : []),
  ].join(', ');
}
