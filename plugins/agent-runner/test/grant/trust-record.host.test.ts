import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { EVERYDAY, PLUGIN, Rig } from '../support/rig.ts';

const rig = await Rig.create(EVERYDAY);

test('a trust record that names no subject is void to the binary, as it is to Ouroboros', async () => {
  const path = join(rig.user.home, '.ouroboros/trust', PLUGIN, 'trust.json');
  const { schema_version, plugin, version, granted_scopes } = JSON.parse(
    readFileSync(path, 'utf8'),
  );
  writeFileSync(path, JSON.stringify({ schema_version, plugin, version, granted_scopes }));

  const hosted = await rig.user.ooo(['hermes', 'run', 'hello']);
  expect(hosted.code).not.toBe(0);
  expect(hosted.stdout + hosted.stderr).toMatch(/not yet trusted/);
  expect((await rig.cli(['run', 'hello'])).code).toBe(3);
});
