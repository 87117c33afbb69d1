import { cpSync, mkdirSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readHandoff } from '@ouroboros-hermes/core';
import {
  call,
  checkContract,
  hosts,
  output,
  readTree,
  say,
  textOf,
} from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { PLUGIN, Rig, sessionIdIn } from '../support/rig.ts';

// The proposal's example commands (docs/contract.md), typed into a shell with no flag added. The sixth,
// `ooo hermes chat`, opens chat.host.test.ts.

const rig = await Rig.create(['filesystem:read', 'hermes:launch']);
const { model, user } = rig;
const [SKILLS, CRON] = ['hermes-skill-assimilator', 'hermes-automation-adapter'];
await user.install('skill-assimilator');
await user.install('automation-adapter');
for (const plugin of [SKILLS, CRON])
  await user.trust(plugin, ['filesystem:read', 'filesystem:write']);

const type = (line: string) => output('sh', ['-c', line], { cwd: user.project, env: user.env });

/** The one handoff that a plugin has left in the host's output folder. */
function handoffFolder(plugin: string): string {
  const root = rig.inProject('.ouroboros/plugin-artifacts', plugin);
  const found = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((path) =>
    path.endsWith('handoff.json'),
  );
  expect(found).toHaveLength(1);
  return dirname(join(root, found[0]!));
}

test('a skill is inspected, and imported as a handoff', async () => {
  // The pinned Hermes ships this skill among its optional ones.
  const skill = rig.inProject('hermes-agent/optional-skills/research/domain-intel');
  mkdirSync(rig.inProject('hermes-agent/skills'), { recursive: true });
  cpSync(join(hosts.hermesSource, 'optional-skills/research/domain-intel'), skill, {
    recursive: true,
  });

  expect(await type('ooo hermes skills inspect ./hermes-agent')).toMatch(/domain-intel[^]*network/);
  await type('ooo hermes skills import ./hermes-agent/skills/research/domain-intel');

  const folder = handoffFolder(SKILLS);
  const { source, scopes, goal, next_commands: next } = readHandoff(folder);
  expect(source.files.map(({ path }) => path)).toEqual(Object.keys(readTree(skill)));
  expect(scopes).toContain('network:read');
  expect(goal).toContain('domain-intel');
  expect(readTree(folder)['hermes-skill-report.md']).toContain('network_access');
  expect(await type(`cd ${folder} && ${next[0]!.command}`)).toContain('Validation: ok');
});

test('a stored job is imported as a Seed, and nothing is scheduled', async () => {
  await type(`hermes cron create '0 9 * * 1-5' 'Sum up the day.' --deliver telegram`);
  const before = readTree(rig.hermesHome);

  await type('ooo hermes cron import ~/.hermes/cron/jobs.json');

  const folder = handoffFolder(CRON);
  const seed = readHandoff(folder).artifacts.find(({ path }) => path.endsWith('.seed.yaml'))!.path;
  for (const fact of ['Sum up the day.', '0 9 * * 1-5', 'telegram'])
    expect(readTree(folder)[seed]).toContain(fact);
  expect(await type(`ooo workflow-ir inspect ${join(folder, seed)}`)).toContain('Validation: ok');
  expect(readTree(rig.hermesHome)).toEqual(before);
});

test('a run leaves a handoff, and is resumed by its id', async () => {
  const overreach = call('write_file', { path: 'plan.md', content: 'The plan.' });
  model.on('produce a migration plan', overreach, say('Move the database first.'));
  const carryOn = model.on('Carry on with the task', say('Then move the queue.'));

  const printed = await type(
    'ooo hermes run "review this repository and produce a migration plan" 2>&1',
  );
  expect(printed).toContain('Move the database first.');
  const id = sessionIdIn(printed);
  const { json } = await rig.cli(['status', id]);
  expect(json.denied).toMatchObject([{ scopes: ['filesystem:write'] }]);
  expect(readHandoff(json.artifacts.handoff!).status).toBe('completed');

  expect(await type(`ooo hermes resume ${id}`)).toContain('Then move the queue.');
  expect(model.requests(carryOn)[0]!.messages.map(textOf)).toContain('Move the database first.');
});

test("all three manifests and ledgers pass the host's schema 0.1", async () => {
  // So that each has a ledger, also when this test runs alone.
  for (const words of ['hermes-skill inspect', 'hermes-cron inspect-jobs', 'hermes status'])
    await user.ooo(words.split(' '));
  for (const plugin of [SKILLS, CRON, PLUGIN])
    expect(await checkContract(user, plugin), plugin).toEqual({
      errors: [],
      events: expect.arrayContaining(['plugin.invoked']),
    });
});
