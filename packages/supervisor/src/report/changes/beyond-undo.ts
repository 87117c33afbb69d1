import type { Scope } from '@ouroboros-hermes/hermes-parse';
import type { Launch } from '../../session/state.ts';
import { isInside } from '../../system/real-path.ts';
import { spell } from '../../system/spelling.ts';
import { hasFreeShell } from '../enforcement.ts';
import { changedWords } from '../outside-words.ts';
import type { SessionReport } from '../schema.ts';
import { aboutGit } from '../warnings.ts';
import { some } from '../words.ts';

const IN_HERMES: Partial<Record<Scope, string>> = {
  'hermes:memory': "Changes to Hermes's memory and skills.",
  'hermes:cron': "Changes to Hermes's cron jobs.",
};

/** What a session did, or may have done, where no snapshot reaches. */
export function beyondUndo(
  { network, permissions_used }: SessionReport,
  launches: readonly Launch[],
  roots: readonly string[],
): string[] {
  const elsewhere = launches
    .flatMap(({ writes, start }) =>
      [...writes].filter((path) => !isInside(path, start.runtime_folder)),
    )
    .filter((path) => !roots.some((root) => isInside(spell(path), root)));
  const hasChanged = network.systems_changed.length + network.changes_not_known.length > 0;
  const wasUnconfined = launches.some(
    (launch) => hasFreeShell(launch) && launch.scopes.has('shell:execute'),
  );
  const backends = launches
    .flatMap(({ latest }) => latest.gate_armed?.backend ?? [])
    .filter((backend) => backend !== 'local');
  return [
    hasChanged && `Changes outside this machine: ${changedWords(network)}.`,
    elsewhere.length > 0 && `Files outside the workspace: ${some([...new Set(elsewhere)])}.`,
    wasUnconfined && 'Whatever commands changed outside the workspace, since no sandbox held them.',
    backends.length > 0 &&
      `Whatever commands changed on the ${some([...new Set(backends)])} backend.`,
    ...permissions_used.map((scope) => IN_HERMES[scope as Scope]),
    ...new Set(launches.flatMap(aboutGit)),
  ].filter((line) => typeof line === 'string');
}
