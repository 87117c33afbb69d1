import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { scratch, ScratchUser, writeTree } from '@ouroboros-hermes/testkit';
import { expect, it } from 'vitest';
import { defaultTrustPaths } from '../src/host/host.ts';
import { readTrust } from '../src/host/trust.ts';

const PROBE = fileURLToPath(new URL('host_trust.py', import.meta.url));
const SUBJECT = { source_type: 'local_path', source_identity: '/src', artifact_digest: 'sha256:a' };
const ENTRY = {
  name: 'demo',
  version: '1.0.0',
  source_kind: 'local',
  manifest_checksum: 'sha256:m',
  installed_at: '2026-01-01T00:00:00Z',
  plugin_home: '/p',
};
const GRANT = {
  schema_version: '0.1',
  plugin: 'demo',
  version: '1.0.0',
  granted_scopes: [{ scope: 'a:b', granted_at: '2026-01-01T00:00:00Z', granted_by: 'user' }],
};

/** Each field right, wrong, empty, null or absent. */
const subjects = Object.entries(SUBJECT).reduce<object[]>(
  (all, [name, right]) =>
    all.flatMap((each) =>
      [right, 'other', '', null, undefined].map((value) => ({ ...each, [name]: value })),
    ),
  [{}],
);
const granted = { ...GRANT, ...SUBJECT };
const records: { trust: object; disabled?: object }[] = [
  ...subjects.map((subject) => ({ trust: { ...GRANT, ...subject } })),
  ...subjects.map((disabled) => ({ trust: granted, disabled })),
  { trust: { ...granted, version: '0.9.0' } },
  { trust: { ...granted, plugin: undefined } },
  { trust: { ...granted, granted_scopes: [{ scope: 'a:b' }] } },
  { trust: granted, disabled: [] },
];

function stateIn(home: string): string {
  try {
    return readTrust('demo', defaultTrustPaths(home)).state;
  } catch {
    return 'unreadable';
  }
}

it.each([
  ['names its subject', SUBJECT],
  ['lacks a digest', { ...SUBJECT, artifact_digest: '' }],
  ['names only its type', { source_type: 'local_path' }],
])(
  'reads trust and disable records as Ouroboros does, for an install that %s',
  async (_, subject) => {
    const root = scratch();
    const fields = Object.entries({ ...ENTRY, ...subject }).map(
      ([key, text]) => `${key} = "${text}"`,
    );
    const homes = records.map(({ trust, disabled }, at) => {
      writeTree(join(root, `${at}/.ouroboros`), {
        'plugins.lock': ['schema_version = "0.1"', '[[plugin]]', ...fields].join('\n'),
        'trust/demo/trust.json': JSON.stringify(trust),
        ...(disabled && { 'trust/demo/disabled.json': JSON.stringify(disabled) }),
      });
      return join(root, `${at}`);
    });
    const theirs = await new ScratchUser(root).python<string[]>('ouroboros', PROBE, homes);
    expect(new Set(theirs)).toEqual(new Set(['trusted', 'installed', 'disabled', 'unreadable']));
    expect(records.filter((_record, at) => stateIn(homes[at]!) !== theirs[at])).toEqual([]);
  },
);
