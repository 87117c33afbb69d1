import { mkdirSync } from 'node:fs';
import { scratch } from '@ouroboros-hermes/testkit';
import { expect, onTestFinished, test, vi } from 'vitest';
import { started } from '../../test/records.ts';
import { SessionLog } from '../session/log/log.ts';
import { tryLock } from '../session/store/lock.ts';
import { Session } from '../session/store/store.ts';
import { ownIdentity } from '../system/processes/identity.ts';
import { settle } from './settle.ts';

test('it waits for a resuming supervisor only until the new launch is on record', async () => {
  const session = Session.create(scratch());
  mkdirSync(session.folder, { recursive: true });
  const log = new SessionLog(session.path('log'));
  log.append(started());
  tryLock(session.path('locks'));
  // So the wait cannot end by running out.
  const clock = vi.spyOn(performance, 'now').mockReturnValue(0);
  onTestFinished(() => clock.mockRestore());

  const settled = settle(session);
  log.append(started({ supervisor: ownIdentity() }));

  expect((await settled).launches).toHaveLength(2);
});
