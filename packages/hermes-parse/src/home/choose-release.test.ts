import { expect, it } from 'vitest';
import { GuardedReader } from '../files/guarded-reader.ts';
import { memorySource } from '../files/index.ts';
import { chooseRelease } from './choose-release.ts';

const open = (files: Record<string, string>) => new GuardedReader('/', memorySource(files));
const config = (version: number) => ({ 'config.yaml': `_config_version: ${version}\n` });
const checkout = (version: string) => ({
  'hermes-agent/hermes_cli/__init__.py': `__version__ = "${version}"\n`,
});

it.each([
  [{}, undefined, '0.22.2', 'default'],
  [config(12), undefined, '0.19.0', 'config_version'],
  [config(33), undefined, '0.19.0', 'config_version'],
  [config(34), undefined, '0.21.0', 'config_version'],
  [config(50), undefined, '0.22.2', 'config_version'],
  [{ 'config.yaml': 'a: [\n_config_version: 33\n' }, undefined, '0.19.0', 'config_version'],
  [{ 'profiles/work/config.yaml': '{_config_version: 33}' }, undefined, '0.19.0', 'config_version'],
  [checkout('0.19.0'), undefined, '0.19.0', 'checkout'],
  [checkout('0.0.0'), undefined, '0.22.2', 'default'],
  [{ ...checkout('0.22.0'), ...config(33) }, undefined, '0.22.2', 'checkout'],
  [{ ...checkout('0.19.0'), ...config(50) }, undefined, '0.22.2', 'config_version'],
  [
    { 'hermes-agent/install-stamp.json': '{"baseVersion": "0.21.0"}' },
    undefined,
    '0.21.0',
    'checkout',
  ],
  [config(50), '0.19', '0.19.0', 'option'],
  [config(33), 'v0.22.2.post1', '0.22.2', 'option'],
])('in %j, asked for %s, follows %s by %s', (files, asked, version, chosenBy) => {
  const reader = open(files);
  expect(chooseRelease(reader, '/', asked)).toMatchObject({ version, chosenBy, newer: undefined });
  expect(reader.diagnostics).toEqual([]);
});

it.each([
  [config(51), undefined, '0.22.2'],
  [checkout('0.23.0'), undefined, '0.22.2'],
  [{}, '1.0', '0.22.2'],
  [config(51), '0.19.0', '0.19.0'],
])('reports that %j, or %s, is newer than we know', (files, asked, version) => {
  const reader = open(files);
  expect(chooseRelease(reader, '/', asked)).toMatchObject({
    version,
    newer: { reason: expect.any(String) },
  });
  expect(reader.diagnostics).toMatchObject([{ code: 'hermes_newer', severity: 'warning' }]);
});

it('refuses what is no version', () => {
  expect(() => chooseRelease(open({}), '/', 'latest')).toThrow(/"latest" is not a version/);
});
