import { join } from 'node:path';
import { pluginBinary, run } from '@ouroboros-hermes/testkit';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { EVERY_KIND, Workspace } from '@ouroboros-hermes/supervisor/test/workspace';

const ROUNDS = 12;
/** About as many changes as a whole undo makes to the disk. */
const LATEST_KILL = 60;

test(
  'an undo or a redo that is killed at any moment loses nothing',
  { timeout: 300_000 },
  async () => {
    const workspace = Workspace.with(`${EVERY_KIND.before}; echo old > mine`);
    onTestFinished(() => workspace.shell(EVERY_KIND.unlock));
    const before = workspace.picture();
    await workspace.launch(`${EVERY_KIND.script}; echo agent > mine`);
    workspace.shell('echo user > mine');
    const after = workspace.picture();
    before.mine = after.mine!;

    const { stateDir, id } = workspace.session;
    const killer = [
      '--import',
      join(import.meta.dirname, 'kill-at.js'),
      pluginBinary('agent-runner'),
    ];
    const kills = fc.array(fc.noBias(fc.integer({ min: 1, max: LATEST_KILL })), {
      minLength: 1,
      maxLength: 3,
    });
    let halfDone = 0;
    let isUndone = false;

    for (const [moments, endsInRedo] of fc.sample(fc.tuple(kills, fc.boolean()), ROUNDS)) {
      // Each run goes against the one before, so that it has work to be killed in.
      for (const moment of moments) {
        const words = ['undo', id, '--state-dir', stateDir, ...(isUndone ? ['--redo'] : [])];
        const { stderr } = await run(process.execPath, [...killer, ...words], {
          env: { HOME: stateDir, KILL_AT: `${moment}` },
        });
        expect(stderr).toBe('');
        isUndone = !isUndone;

        const now = workspace.picture();
        const files = Object.entries(now).filter(
          ([path, what]) => !what.startsWith('40') && !path.includes('.ooo-undo-'),
        );
        expect(
          files.filter(([path, what]) => what !== before[path] && what !== after[path]),
        ).toEqual([]);
        if ([before, after].every((whole) => JSON.stringify(whole) !== JSON.stringify(now)))
          halfDone++;
      }

      expect(workspace.undo(endsInRedo).kept).toEqual({ mine: 'changed_since' });
      expect(workspace.picture(), `killed at ${moments.join(', ')}`).toEqual(
        endsInRedo ? after : before,
      );
      isUndone = !endsInRedo;
    }
    expect(halfDone).toBeGreaterThan(ROUNDS / 2);
  },
);
