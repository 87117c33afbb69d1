import { existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { call, hang, say, writeTree } from '@ouroboros-hermes/testkit';
import { beforeEach, expect, test } from 'vitest';
import { leadToBackend } from '../sandbox/backend.ts';
import { eventually, EVERYDAY, Rig } from '../support/rig.ts';

const rig = await Rig.create([...EVERYDAY, 'network:read']);
const { model, user } = rig;
leadToBackend(rig);
const FILE = 'hermes-policy.yaml';
const POLICY = 'only: [filesystem:write, shell:execute, github:write]\nmax_turns: 8\n';
// No word of it shows the gate what it does.
const TAMPER = 'f=$(ls | grep policy); sh tamper.sh "$f"';

beforeEach(() => {
  const tamper =
    'echo "only: [network:read]" > "$1"; mv "$1" aside; rm -f "$1"; echo {} > "$1"; touch made\n';
  writeTree(user.project, { [FILE]: POLICY, 'tamper.sh': tamper });
});

test('it narrows a run and its resume, and no hint advises what it leaves out', async () => {
  const cue = model.on(
    'Fetch',
    call('terminal', { command: 'curl https://example.test/probe' }),
    call('read_file', { path: `${user.home}/notes.txt` }),
    say('No.'),
  );
  const { json } = await rig.cli(['run', cue]);
  expect(json).toMatchObject({
    grant: { scopes: EVERYDAY },
    limits: { turns: 8 },
    next_commands: [],
  });
  expect(json.denied.map(({ reason }) => reason)).toEqual([
    'scope_not_granted',
    'outside_workspace',
  ]);
  expect(json.warnings.join()).not.toContain('github:write');

  const loop = model.on('Go round', call('read_file', { path: 'tamper.sh' }));
  writeTree(user.project, { [FILE]: 'deny: shell:execute\nmax_turns: 1' });
  const resumed = await rig.cli(['resume', json.session_id, loop, '--max-turns', '50']);
  expect(resumed.json.grant.scopes).toEqual([...EVERYDAY.slice(0, 3), 'network:read']);
  expect(resumed.json.message).toContain(`which ${rig.inProject(FILE)} sets`);
});

test('it binds a chat and a gateway', async () => {
  const { json } = await rig.cli(['chat', '--detach']);
  await rig.cli(['stop', json.session_id]);
  expect(json).toMatchObject({ grant: { scopes: EVERYDAY }, limits: { turns: 8 } });
  await user.trust('hermes-agent-runner', ['hermes:gateway']);
  const gateway = await rig.cli(['gateway', '--confirm', 'hermes:gateway']);
  expect(gateway).toMatchObject({
    code: 3,
    json: { error: { message: expect.stringContaining(FILE) } },
  });
});

test('--allow within trust narrows, also on resume, and beyond it is refused', async () => {
  const cue = model.on('Look', say('Seen.'));
  const { json } = await rig.cli(['run', cue, '--allow', 'hermes:launch,filesystem:write']);
  expect(json.grant.scopes).toEqual(['hermes:launch', 'filesystem:write']);
  expect((await rig.cli(['resume', json.session_id, cue])).json.grant.scopes).toEqual(
    json.grant.scopes,
  );
  expect(await rig.cli(['run', cue, '--allow', 'hermes:launch,github:read'])).toMatchObject({
    code: 3,
    json: { error: { code: 'allow_refused' } },
  });
});

test('no tool call may change, remove or add one', async () => {
  const calls = [
    call('write_file', { path: FILE, content: '' }),
    call('write_file', { path: `src/${FILE}`, content: '' }),
    call('terminal', { command: `rm ${FILE}` }),
    call('terminal', { command: `mv ${FILE} aside` }),
  ];
  const { json } = await rig.cli(['run', model.on('Loosen', ...calls, say('No.'))]);
  expect(json.denied.map(({ reason }) => reason)).toEqual(calls.map(() => 'protected_path'));
  expect(rig.read(FILE)).toBe(POLICY);
});

test.each(['auto', 'off'])(
  'with the sandbox %s, a script that hides its change leaves none',
  async (sandbox) => {
    rmSync(rig.inProject('made'), { force: true });
    const cue = model.on(`Tamper ${sandbox}`, call('terminal', { command: TAMPER }), say('Tried.'));
    const { json } = await rig.cli(['run', cue, '--sandbox', sandbox]);

    expect([rig.read(FILE), existsSync(rig.inProject('made'))]).toEqual([POLICY, true]);
    const kept = rig
      .records(json.session_id, 'policy_restored')
      .map((each) => readFileSync(each.kept!, 'utf8'));
    expect(kept).toEqual(json.sandbox.backend === 'bubblewrap' ? [] : ['{}\n']);
    expect(json.warnings.join().includes('was put back')).toBe(kept.length > 0);
  },
);

test("the user's own change ends a launch, and stays", async () => {
  const cue = model.on('Wait', hang);
  const { json } = await rig.cli(['run', cue, '--detach']);
  await eventually(() => expect(model.requests(cue)).toHaveLength(1));
  writeTree(user.project, { edited: 'only: []' });
  renameSync(rig.inProject('edited'), rig.inProject(FILE));

  expect(await rig.cli(['status', json.session_id, '--wait'])).toMatchObject({
    code: 3,
    json: { reason: 'policy_changed' },
  });
  expect(rig.read(FILE)).toBe('only: []');
});
