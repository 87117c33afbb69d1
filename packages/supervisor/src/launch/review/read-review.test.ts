import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '@ouroboros-hermes/core/hash';
import { scratch } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { ensureCopy } from './private-copy.ts';
import { readReview } from './read-review.ts';

const TEXT = 'Reviewed steps.';
const artifact = (path: string) => ({
  path,
  sha256: sha256(TEXT),
  description: '',
  private: true,
  untrusted: true,
});
const subject = { name: 'tally', folder: '/tap/skills/sums/tally', copy: 'source' };

function handoffWith(changes: object): string {
  const lists = `files_read files_written permissions_used systems_contacted systems_changed scopes
    credentials unresolved_decisions next_commands`.split(/\s+/);
  const handoff = {
    ...Object.fromEntries(lists.map((key) => [key, []])),
    schema_version: '1.0',
    generator: 'test',
    generator_version: '1',
    kind: 'skill',
    created_at: '2026-01-01T00:00:00Z',
    status: 'completed',
    goal: '',
    subject,
    source: {
      path: '/tap',
      git_commit: null,
      runtime: { name: 'hermes-agent', version: null },
      content_sha256: null,
      files: [],
      left_out: [],
    },
    artifacts: [artifact('source/SKILL.md')],
    ...changes,
  };
  return scratch({ 'handoff.json': JSON.stringify(handoff), 'source/SKILL.md': TEXT });
}

test.each([
  ['a plugin', { kind: 'plugin' }, 'not_runnable'],
  [
    'an import with no cron job',
    { kind: 'automations', subject: { automations: [] } },
    'not_runnable',
  ],
  ['a scope from a newer release', { scopes: ['moon:write'] }, 'unknown_scope'],
  ['a file outside it', { artifacts: [artifact('source/../../x')] }, 'handoff_unreadable'],
  [
    'a place outside the copy',
    { subject: { ...subject, folder: '/skills/../..' } },
    'handoff_unreadable',
  ],
  [
    'a skill with no SKILL.md',
    { artifacts: [], subject: { ...subject, copy: 'none' } },
    'not_runnable',
  ],
])('a handoff of %s is refused', (_name, changes, code) => {
  expect(() => readReview(handoffWith(changes), undefined)).toThrow(
    expect.objectContaining({ code }),
  );
});

test('a changed copy is mended from the handoff, or refused if that changed too', () => {
  const [folder, copy] = [handoffWith({}), scratch()];
  const { review } = readReview(folder, undefined);
  const file = join(copy, 'skills/sums/tally/SKILL.md');
  ensureCopy(copy, review);

  writeFileSync(file, 'Other steps.');
  ensureCopy(copy, review);
  expect(readFileSync(file, 'utf8')).toBe(TEXT);

  for (const path of [file, join(folder, 'source/SKILL.md')]) writeFileSync(path, 'Other steps.');
  expect(() => ensureCopy(copy, review)).toThrow('changed or missing  source/SKILL.md');
});
