import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readHandoff } from '@ouroboros-hermes/core';
import { readTree, run } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import type { RiskMap } from '../src/map/schema.ts';
import { userWith } from './user.ts';

const PLUGIN = 'hermes-automation-adapter';
const JOBS = [
  [
    '0 9 * * 1-5',
    'Summarise the news: "no", 1e3, 2026-01-01.\nKeep it short.',
    '--deliver',
    'telegram:-100123456:7',
  ],
  ['every 2h', 'Check the pond.', '--skill', 'pond', '--repeat', '3', '--workdir', '/usr'],
  ['30m', 'Remind me to close the gate.'],
  ['2099-01-01T08:00:00', 'Explain the level.', '--script', 'level.sh'],
  ['every 10m', '--script', 'level.sh', '--no-agent', '--name', 'Watchdog'],
];

test('what the real Hermes makes imports under the real ooo, beside the assimilator', async () => {
  const { user, hermesHome, read } = userWith({
    'config.yaml': 'timezone: Asia/Kolkata\nplatforms:\n  webhook:\n    enabled: true\n',
    'scripts/level.sh': 'echo 3\n',
    'skills/pond/SKILL.md':
      '---\nname: pond\ndescription: Pond care.\nmetadata:\n  hermes:\n    blueprint: {schedule: "0 8 * * *"}\n---\nBe brief.\n',
    'profiles/orchard/config.yaml': 'timezone: Asia/Tokyo\n',
  });
  const hermes = async (...args: string[]) =>
    expect(await user.hermes(args)).toMatchObject({ code: 0 });
  for (const args of JOBS) await hermes('cron', 'create', ...args);
  await hermes('-p', 'orchard', 'cron', 'create', '0 7 * * *', 'Count the apples.');
  await hermes('webhook', 'subscribe', 'gate', '--prompt', 'The gate says {note}');
  await user.install('skill-assimilator');
  await user.install('automation-adapter');
  const before = readTree(hermesHome);
  const inspect = async () =>
    JSON.parse((await user.ooo(['hermes-cron', 'inspect-jobs', '--json'])).stdout) as RiskMap;

  await user.trust(PLUGIN, ['filesystem:read']);
  const map = await inspect();
  expect((await user.ooo(['hermes-cron', 'import', '--out', 'out'])).code).toBe(3);
  await user.trust(PLUGIN, ['filesystem:read', 'filesystem:write']);
  expect(await user.ooo(['hermes-cron', 'import', '--out', 'out'])).toMatchObject({ code: 0 });
  expect(await user.ooo(['hermes-cron', 'plan', 'watchdog', '--out', 'one.md'])).toMatchObject({
    code: 0,
  });
  expect(readTree(hermesHome)).toEqual(before);

  const stored = ['.', 'profiles/orchard'].flatMap(
    (home) => JSON.parse(before[join(home, 'cron/jobs.json')]!).jobs,
  );
  expect(
    map.jobs.map((job) => [job.id, job.will_fire, job.overdue_since ?? job.next_runs[0]]),
  ).toEqual(stored.map((job) => [job.id, true, job.next_run_at.replace(/\.\d+/, '')]));
  expect(map.webhooks).toMatchObject([{ id: 'gate', will_fire: true }]);
  expect(map.diagnostics.filter(({ severity }) => severity !== 'info')).toEqual([]);
  const out = join(user.project, 'out');
  expect(JSON.stringify(readTree(out))).not.toContain(
    JSON.parse(before['webhook_subscriptions.json']!).gate.secret,
  );

  const seeds = readdirSync(join(out, 'seed-drafts')).filter((name) => name.endsWith('.seed.yaml'));
  expect(seeds.length).toBeGreaterThanOrEqual(JOBS.length + 3);
  for (const seed of ['one.seed.yaml', ...seeds.map((name) => `out/seed-drafts/${name}`)])
    expect(await user.ooo(['workflow-ir', 'inspect', seed]), seed).toMatchObject({ code: 0 });

  const shell = (command: string) => run('sh', ['-c', command], { cwd: out, env: user.env });
  expect(await shell(readHandoff(out).next_commands[0]!.command)).toMatchObject({ code: 0 });

  // A draft's pause command finds its job whichever profile is active.
  await hermes('profile', 'use', 'orchard');
  const paused = [map.jobs[0]!, map.jobs.at(-1)!].map(({ stem }) => stem);
  for (const stem of paused)
    await shell(/^HERMES_HOME=.*/m.exec(read(`out/seed-drafts/${stem}.md`))![0]);
  const idle = (await inspect()).jobs.filter(({ reason }) => reason?.code === 'paused');
  expect(idle.map(({ stem }) => stem)).toEqual(paused);

  const ledger = join(user.home, '.ouroboros', 'plugin-state', PLUGIN, 'audit.jsonl');
  expect(readFileSync(ledger, 'utf8')).toContain('"launcher":"ooo"');
});
