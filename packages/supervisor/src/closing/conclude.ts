import { rmSync } from 'node:fs';
import { Ledger } from '@ouroboros-hermes/core/audit/ledger';
import { writeHandoff } from '@ouroboros-hermes/core/output/write-handoff';
import { RUNNER } from '../author.ts';
import { endingEvent } from '../report/handoff/audit-events.ts';
import { buildHandoff } from '../report/handoff/build.ts';
import { listRow } from '../report/list-row.ts';
import { endFamily } from '../system/processes/family.ts';
import { recordChanges } from '../workspace/changes/launch-changes.ts';
import { type Knowledge, knowledgeAtHand } from '../workspace/changes/knowledge.ts';
import { endingOf } from '../session/ending.ts';
import type { SessionLog } from '../session/log/log.ts';
import { removeRuntimeFolder } from '../session/store/runtime-folder.ts';
import type { Launch } from '../session/state.ts';
import type { Session } from '../session/store/store.ts';
import { saveSummary } from '../session/store/summary.ts';

/**
 * Winds up the newest launch: its processes, its ending and its handoff. The supervisor does
 * this or, if it died, the next command to hold the lock. Steps already done are skipped.
 */
export async function concludeLaunch(
  session: Session,
  log: SessionLog,
  processesEnded = 0,
  known?: Knowledge,
): Promise<void> {
  const launch = log.state.launches.at(-1);
  if (launch && !launch.latest.launch_ended) await end(session, log, launch, processesEnded, known);
  log.close();
  if (!launch) return;
  for (const entry of ['gate', 'sandbox', 'baseline', 'hungMarker', 'handoff'] as const) {
    rmSync(session.path(entry), { recursive: true, force: true });
  }
  const { draft, artifacts } = buildHandoff(session, new Date());
  writeHandoff(session.path('handoff'), draft, artifacts, RUNNER);
  saveSummary(session, listRow(session, log.state));
}

async function end(
  session: Session,
  log: SessionLog,
  launch: Launch,
  ended: number,
  known = knowledgeAtHand(log.state),
): Promise<void> {
  const { start, latest } = launch;
  const strays = await endFamily({ mark: start.mark, hermes: latest.hermes_spawned?.process });
  removeRuntimeFolder(start.runtime_folder);
  rmSync(session.path('reserve'), { force: true });
  const changes = await recordChanges(session, log.state, known);
  if (changes) log.append({ type: 'workspace_changed', ...changes });
  log.append({ type: 'launch_ended', ...endingOf(launch), processes_ended: ended + strays });
  const event = endingEvent(launch);
  if (event) new Ledger(session.stateDir, RUNNER.mask).append(event);
}
