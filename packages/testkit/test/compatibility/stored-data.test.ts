import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readTree, scratch } from '../../src/index.ts';
import { keysOf, RELEASE, SESSIONS, UpgradedUser } from './upgraded-user.ts';

const read = (...parts: string[]) => readFileSync(join(...parts), 'utf8');

const OUTCOMES = {
  run: {
    status: 'completed',
    answer: 'The plan is written.',
    denied: [{ tool: 'terminal', scopes: ['network:read'] }],
    changed_files: [{ path: '/tmp/release-1/project/plan.txt' }],
  },
  job: { status: 'completed', answer: 'Four beds.' },
  chat: { status: 'completed', answer: 'Morning to you.' },
  gateway: { status: 'cancelled', gateway: { platforms: [{ name: 'irc' }] } },
};

test('the sessions are listed, newest first', async () => {
  const { json } = await new UpgradedUser(scratch()).json('ooo-hermes status');
  expect(json.sessions).toMatchObject(
    Object.values(SESSIONS)
      .toReversed()
      .map((session_id) => ({ session_id })),
  );
});

test.each(['run', 'job', 'chat', 'gateway'] as const)('a %s opens and exports', async (kind) => {
  const user = new UpgradedUser(scratch());
  const id = SESSIONS[kind];

  const { json } = await user.json(`ooo-hermes status ${id} --audit`);
  expect(json).toMatchObject(OUTCOMES[kind]);
  expect(json.session_audit.chain).toMatchObject({ intact: true });

  expect((await user.json(`ooo-hermes export ${id} --out exported`)).code).toBe(0);
  expect(JSON.parse(read(user.project, 'exported/result.json'))).toMatchObject(OUTCOMES[kind]);
  expect(read(user.project, 'exported/log.jsonl')).toBe(
    read(RELEASE, 'state/hermes-agent-runner/sessions', id, 'log.jsonl'),
  );
});

test.each(['diff', 'undo'])('%s says that nothing was saved for a session', async (command) => {
  const { code, json } = await new UpgradedUser(scratch()).json(
    `ooo-hermes ${command} ${SESSIONS.run}`,
  );
  expect([code, json.error.code]).toEqual([1, 'nothing_saved']);
  expect(json.error.message).toContain('earlier release');
});

test.each([
  ['skill', 'hermes-skill convert garden/skills/tally'],
  ['plugin', 'hermes-skill convert garden/plugins/sprinkler'],
  ['jobs', 'hermes-cron import garden'],
  ['session', `ooo-hermes export ${SESSIONS.run}`],
])('the handoff "%s" is replaced by one with all its files and keys', async (folder, line) => {
  const user = new UpgradedUser(scratch());
  const contents = (project: string): string[] =>
    Object.entries(readTree(join(project, folder))).flatMap(([path, text]) => [
      path,
      ...(path.endsWith('.json') ? keysOf(JSON.parse(text), path) : []),
    ]);
  const released = contents(user.project);

  expect((await user.json(`${line} --out ${folder}`)).code).toBe(0);

  const today = contents(user.project);
  expect(released.filter((each) => !today.includes(each))).toEqual([]);
});

test.each([
  ['hermes-skill-assimilator', 'hermes-skill inspect garden'],
  ['hermes-automation-adapter', 'hermes-cron inspect garden'],
  ['hermes-agent-runner', `ooo-hermes export ${SESSIONS.run} --out exported`],
])('the ledger of %s is carried on', async (plugin, line) => {
  const user = new UpgradedUser(scratch());
  const released = read(user.state, plugin, 'audit.jsonl');

  await user.type(line);

  const today = read(user.state, plugin, 'audit.jsonl');
  expect(today.slice(0, released.length)).toBe(released);
  expect(today.slice(released.length)).toContain('"event_type":"plugin.completed"');
});

test('a preset reads as it was saved', async () => {
  const { json } = await new UpgradedUser(scratch()).json('ooo-hermes preset careful');
  expect(json.presets).toMatchObject([{ deny: ['shell:execute'], hosts: ['example.org'] }]);
});

test.each([
  ['garden', 'map.json'],
  ['garden/skills/tally', 'skill'],
])('%s compares with %s', async (path, baseline) => {
  const user = new UpgradedUser(scratch());
  const compare = () =>
    user.json(`hermes-skill inspect ${path} --against ${baseline} --fail-on new`);
  const before = await compare();
  expect([before.code, before.json.review.against.changes]).toEqual([0, []]);

  appendFileSync(
    join(user.project, 'garden/skills/tally/scripts/count.sh'),
    'curl https://example.org/\n',
  );

  const after = await compare();
  expect([after.code, after.json.review.against.changes]).toMatchObject([
    4,
    [{ id: 'tally', gained: { hosts: ['example.org'] } }],
  ]);
});

test('waivers hold until what they name changes', async () => {
  const user = new UpgradedUser(scratch());
  const line = 'hermes-skill inspect garden --fail-on shell_execution --waivers waivers.yaml';
  expect((await user.json(line)).code).toBe(0);

  appendFileSync(join(user.project, 'garden/skills/tally/SKILL.md'), 'Then say so.\n');

  const { code, json } = await user.json(line);
  expect([code, json.review.failures]).toMatchObject([4, [{ id: 'tally' }]]);
});
