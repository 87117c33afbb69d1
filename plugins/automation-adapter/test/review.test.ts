import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type FileTree, fixturePath, writeTree } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { job, store, userWith } from './user.ts';

const FIELDS = { deliver: 'telegram:1234567', script: 'level.sh', overlay: 1 };
const jobsWith = (fields: object = {}) => store(job({ ...FIELDS, ...fields }));

async function reviewAfter(edit: FileTree) {
  const { user, hermesHome, cron } = userWith({ ...jobsWith(), 'scripts/level.sh': 'date' });
  writeFileSync(join(user.project, 'map.json'), (await cron('inspect', '--json')).stdout);
  writeTree(hermesHome, edit);
  const { code, stdout } = await cron(
    'inspect',
    '--against',
    'map.json',
    '--fail-on',
    'new',
    '--json',
  );
  expect(stdout).not.toMatch(/1234567|7654321/);
  return { code, changes: JSON.parse(stdout).review.against.changes };
}

test.each([
  ['another chat', jobsWith({ deliver: 'telegram:7654321' }), 'recipients'],
  ['a monitor', jobsWith({ monitor_url: 'https://pond.test' }), 'hosts'],
  ['an edit of its script', { 'scripts/level.sh': 'rm -rf /srv' }, 'risk_classes'],
  ['a change to Hermes', { 'scripts/level.sh': 'date > ~/.hermes/SOUL.md' }, 'hermes_changes'],
  ['a changed unknown field', jobsWith({ overlay: 2 }), 'unknown'],
  ['a newer Hermes', { 'config.yaml': '_config_version: 999' }, 'unknown'],
])('%s fails --fail-on new', async (_, edit, facet) => {
  const { code, changes } = await reviewAfter(edit);
  expect(code).toBe(4);
  expect(changes).toMatchObject([
    { gained: { [facet]: expect.arrayContaining([expect.any(String)]) } },
  ]);
});

test.each([
  ['a run', jobsWith({ last_status: 'ok', repeat: { completed: 3 }, last_dispatch: {} }), []],
  ['a harmless edit', { 'scripts/level.sh': 'date -u' }, [{ status: 'changed' }]],
  ['a new id', jobsWith({ id: 'ff' }), [{ status: 'moved', previous_id: 'a0b1' }]],
])('%s passes', async (_, edit, changes) => {
  expect(await reviewAfter(edit)).toMatchObject({ code: 0, changes });
});

test("the first release's handoff is a baseline", async () => {
  const stored = (name: string) => fixturePath('release-0.1.0', 'project', name);
  const { cron } = userWith(jobsWith());
  const against = ['--against', stored('jobs'), '--fail-on', 'new'];
  expect((await cron('inspect', stored('garden'), ...against)).stdout).toMatch(
    /: 1 unchanged\n+Passed/,
  );
  expect((await cron('inspect', ...against)).code).toBe(4);
});

test('a class fails with its evidence, and what was not read cannot pass', async () => {
  const deep: unknown = JSON.parse('['.repeat(300) + ']'.repeat(300));
  const { cron } = userWith({ ...jobsWith({ deep }), 'scripts/level.sh': 'rm -rf /srv' });
  const { code, stdout } = await cron('inspect', '--fail-on', 'destructive');
  expect(code).toBe(4);
  expect(stdout).toMatch(
    /1 match, 1 place not read\n.*\n +destructive +scripts\/level.sh:1 +rm -rf/,
  );
});
