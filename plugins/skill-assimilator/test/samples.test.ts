import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { reviewer, SAMPLE_HOME } from './reviewer.ts';

// Whole artifacts, for a person to read whenever one changes.

test.each(['garden/frost-watch', 'society/site-publish'])('the handoff of %s', async (id) => {
  const { user, call, at, tree } = reviewer({}, { SOURCE_DATE_EPOCH: '1781082000' });
  cpSync(join(SAMPLE_HOME, 'skills', id), at(id), { recursive: true });
  await call('convert', id, '--out', 'handoff');

  for (const name of ['seed.yaml', 'seed-handoff.md', 'permission-review.md'])
    await expect(tree('handoff')[name]!.replaceAll(user.root, '')).toMatchFileSnapshot(
      join('samples', id, name),
    );
});
