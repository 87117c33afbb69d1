import { join } from 'node:path';
import { fixturePath, readTree } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { job, store, userWith } from './user.ts';

// Whole artifacts, for a person to read whenever one changes.

test('the handoff of a job with a skill, a recipient and code in its prompt', async () => {
  const prompt = 'Run `date +%A`, then say which of "the beds" need covering.';
  const { user, cron, read } = userWith({
    ...readTree(fixturePath('sample-home')),
    ...store(job({ prompt, skills: ['frost-watch'], deliver: 'telegram:-1001234567890' })),
  });
  await cron('import', '--out', 'jobs');

  for (const name of ['handoff.md', 'seed-drafts/a0b1.md', 'seed-drafts/a0b1.seed.yaml'])
    await expect(read(join('jobs', name)).replaceAll(user.root, '')).toMatchFileSnapshot(
      join('samples', name),
    );
});
