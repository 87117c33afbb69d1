import { CommandError, EXIT } from '@ouroboros-hermes/core/errors';
import type { SessionChanges } from '../../workspace/changes/session-changes.ts';

const WHY_UNSAVED =
  'It ran under an earlier release, came from an export, or its snapshot was deleted.';

/** What a session may have changed without its snapshots knowing. */
export function gapsIn({ unsavedLaunches, complete }: SessionChanges): string[] {
  return [
    ...unsavedLaunches.map((launch) => `Nothing was saved for launch ${launch}. ${WHY_UNSAVED}`),
    ...(complete
      ? []
      : [
          'The workspace was too large to save whole, so what commands changed deep in it is not known.',
        ]),
  ];
}

/** An empty answer would pass for "nothing changed". */
export function assertSaved(
  { isSaved, unsavedLaunches }: SessionChanges,
  sessionId: string,
  statusCommand: string,
): void {
  if (isSaved || unsavedLaunches.length === 0) return;
  throw new CommandError(
    'nothing_saved',
    `Nothing was saved for session ${sessionId}, so its changes can be neither shown nor undone. ${WHY_UNSAVED}\nTo list the files that it changed: ${statusCommand}`,
    EXIT.failed,
  );
}
