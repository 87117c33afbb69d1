import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Account } from '@ouroboros-hermes/core';
import { isHandoffFolder } from '@ouroboros-hermes/core/output/handoff-folder';
import { readHandoff } from '@ouroboros-hermes/core/output/read-handoff';
import type { Chain } from '../session/log/chain.ts';
import { readLog } from '../session/log/log.ts';
import type { Launch, SessionState } from '../session/state.ts';
import type { Session } from '../session/store/store.ts';
import { accountOf, autoCommand } from './account.ts';
import type { SessionReport } from './schema.ts';
import { newestLaunch } from './session-report.ts';

export type SessionAudit = NonNullable<SessionReport['session_audit']>;

export function fullAccount(
  session: Session,
  launches: readonly Launch[],
  newest: Launch,
): Account {
  const folder = session.path('handoff');
  const hasHandoff = newest.latest.launch_ended !== undefined && isHandoffFolder(folder);
  const artifacts = hasHandoff ? readHandoff(folder).artifacts : [];
  return {
    ...accountOf(session.id, launches, newest),
    artifacts: artifacts.map(({ path, sha256 }) => ({ path: join(folder, path), sha256 })),
    downstream: hasHandoff ? [autoCommand(folder, newest.start.settings.cwd)] : [],
  };
}

/** The ten answers for a whole session, and whether its log is as it was written. */
export function auditSession(session: Session, state: SessionState): SessionAudit {
  const chain = readLog(session.path('log'));
  const problem = chainProblem(chain, anchorsOf(session));
  return {
    ...fullAccount(session, state.launches, newestLaunch(session, state)),
    chain: {
      intact: problem === null,
      records: chain.records.length,
      head: chain.head.hash,
      problem,
    },
  };
}

/** A chain shows edits. Only a hash that is kept elsewhere shows that its end was cut off. */
export function chainProblem(
  { brokenAt, records }: Chain,
  anchors: readonly Anchor[],
): string | null {
  if (brokenAt !== undefined)
    return `Line ${brokenAt} of the log was changed, or lines near it were removed.`;
  const bySequence = new Map(records.map((record) => [record.sequence, record]));
  const lost = anchors.find(({ sequence, hash }) => {
    const record = bySequence.get(sequence);
    return record?.hash !== hash && record?.type !== 'log_repaired';
  });
  return lost
    ? `Record ${lost.sequence}, which the audit ledger vouches for, is not in the log.`
    : null;
}

interface Anchor {
  sequence: number;
  hash: string;
}

/** The ledger holds the hash of each launch's last record. */
function anchorsOf(session: Session): Anchor[] {
  const pattern = new RegExp(
    `"session_id":"${session.id}".*"log_head":"(\\d+):([\\da-f]{64})"`,
    'g',
  );
  let ledger = '';
  try {
    ledger = readFileSync(join(session.stateDir, 'audit.jsonl'), 'utf8');
  } catch {
    // With no ledger, only the chain itself can be checked.
  }
  return [...ledger.matchAll(pattern)].map(([, sequence, hash = '']) => ({
    sequence: Number(sequence),
    hash,
  }));
}
