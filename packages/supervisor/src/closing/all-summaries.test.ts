import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { scratch } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { identified, started } from '../../test/records.ts';
import { newMark } from '../system/processes/family.ts';
import { allSummaries } from './all-summaries.ts';
import { SessionLog } from '../session/log/log.ts';
import { Session } from '../session/store/store.ts';

test('a list winds up an abandoned session, and names those that it cannot read', async () => {
  const stateDir = scratch();
  const [abandoned, newer, garbled, unborn] = ['a', 'b', 'c', 'd'].map(
    (letter) => new Session(stateDir, letter.repeat(12)),
  );
  for (const session of [abandoned, newer, garbled, unborn])
    mkdirSync(session!.folder, { recursive: true });
  const log = new SessionLog(abandoned!.path('log'));
  log.append(started({ mark: newMark() }));
  log.append(identified);
  new SessionLog(newer!.path('log')).append(started({ schema_version: '2.0' }));
  writeFileSync(garbled!.path('log'), 'not a log\n');

  const summaries = (await allSummaries(stateDir)).sort((a, b) =>
    a.session_id.localeCompare(b.session_id),
  );

  expect(summaries).toMatchObject([
    { status: 'failed', reason: 'supervisor_died', title: 'Do the task.' },
    { reason: 'log_unreadable', title: expect.stringContaining('Upgrade') },
    { reason: 'log_unreadable' },
  ]);
  expect(existsSync(abandoned!.path('handoff'))).toBe(true);
});

test('a session that is pruned while its log is being read is left out', async () => {
  const session = new Session(scratch(), 'a'.repeat(12));
  mkdirSync(session.folder, { recursive: true });
  writeFileSync(session.path('log'), 'not a log\n');

  const listing = allSummaries(session.stateDir);
  rmSync(session.folder, { recursive: true });

  expect(await listing).toEqual([]);
});
