import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { call, hang, say } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { signal } from '@ouroboros-hermes/supervisor/system/processes/identity';
import { shellIn } from '@ouroboros-hermes/supervisor/test/repositories';
import { pictureOf } from '@ouroboros-hermes/supervisor/test/workspace';
import { EVERYDAY, eventually, Rig } from '../support/rig.ts';

const rig = await Rig.create(EVERYDAY);
const { model, user } = rig;
const terminal = (command: string) => call('terminal', { command });

function folder(name: string, script: string): string {
  shellIn(user.root, `mkdir ${name}; cd ${name}; ${script}`);
  return join(user.root, name);
}

test('uncommitted and ignored work comes back, whatever changed it, under the host', async () => {
  const cwd = folder(
    'coding',
    `git init -qb main; git config user.name T; git config user.email t@example.test
     echo '*.local' > .gitignore; echo old | tee app.py clean.py; echo 'echo made > made.txt; echo lost > notes.local' > build.sh
     git add .; git commit -qm Start; echo wip > app.py; echo mine > notes.local; truncate -s 40M data.local`,
  );
  const work = () =>
    Object.entries(pictureOf(cwd)).filter(
      ([path]) => !/^(?:\.git(?:\/|$)|\.ouroboros|data)/.test(path),
    );
  const before = work();
  const cue = model.on(
    'cue-coding',
    call('read_file', { path: 'app.py' }),
    call('write_file', { path: 'app.py', content: 'agent = 1\n' }),
    terminal('sh build.sh && rm clean.py'),
    terminal('rm data.local'),
    terminal('git checkout -qb topic && git commit -qam "Rework it"'),
    say('Reworked.'),
  );

  const { json } = await rig.ooo(['run', cue], { cwd });

  expect(json.denied).toMatchObject([{ summary: 'rm data.local', scopes: ['system:destructive'] }]);
  expect(json.changes).toMatchObject({ added: 1, modified: 2, deleted: 1, commits: 1 });
  const after = work();
  const { stdout: patch } = await user.ooo(['hermes', 'diff'], { cwd });
  for (const part of [
    '# Branch topic made',
    'Rework it',
    '-wip\n+agent = 1',
    '-mine\n+lost',
    '+made',
  ])
    expect(patch).toContain(part);
  const out = join(user.root, 'exported');
  await rig.cli(['export', 'here', '--out', out], { cwd });
  expect(readFileSync(join(out, 'changes.patch'), 'utf8').trim()).toBe(patch.trim());

  const { json: undone } = await rig.ooo(['undo'], { cwd });
  expect([work(), undone.kept]).toEqual([before, []]);
  shellIn(
    cwd,
    `${undone.next_commands[0]!.command}; test "$(git status -sb -- '*.py')" = "## main\n M app.py"`,
  );
  expect((await rig.cli(['undo'], { cwd })).json).toMatchObject({
    restored: [],
    next_commands: [],
  });
  await rig.ooo(['undo', '--redo'], { cwd });
  expect(work()).toEqual(after);
});

test('a secret in a name or a file is never shown, even once it is unset, and the file comes back', async () => {
  const secret = 'tulip-bulbs-0042';
  const cwd = folder('secretive', `echo mine > ${secret}.txt`);
  const cue = model.on('cue-secret', terminal('echo "$SHED" > "$SHED.txt"'), say('Written.'));
  await rig.cli(['run', cue, '--secret', 'SHED'], { cwd, env: { ...user.env, SHED: secret } });

  const shown = [await rig.cli(['diff'], { cwd }), await rig.cli(['undo'], { cwd })];

  expect(shown[0]!.json.patch).toContain('+++ b/[masked].txt\n@@ -1,1 +1,1 @@\n-mine\n+[masked]');
  for (const { stdout } of shown) expect(stdout).not.toContain(secret);
  expect(readFileSync(join(cwd, `${secret}.txt`), 'utf8')).toBe('mine\n');
});

test('the work of a launch whose supervisor was killed can be undone', async () => {
  const cwd = folder('orphaned', 'echo mine > notes.md');
  const cue = model.on('cue-killed', terminal('echo lost > notes.md; echo new > "$SHED.md"'), hang);
  const options = { cwd, env: { ...user.env, SHED: 'tulip-bulbs-0043' } };
  const { session_id: id } = (await rig.cli(['run', cue, '--detach', '--secret', 'SHED'], options))
    .json;
  await eventually(() => expect(rig.records(id, 'tool_finished')).toHaveLength(1));
  expect((await rig.cli(['diff'], options)).json.patch).toContain('+lost');
  signal(rig.launch(id).start.supervisor, 'SIGKILL');

  await eventually(async () => expect((await rig.cli(['undo'], options)).json.kept).toEqual([]));

  expect(pictureOf(cwd)).toEqual({ 'notes.md': expect.stringContaining('mine') });
  expect(JSON.stringify(rig.log(id))).not.toContain('tulip');
});

test('undo says what it cannot reach, and a launch that cannot write saves nothing', async () => {
  const cwd = folder('loose', 'echo mine > notes.md');
  await rig.cli(
    ['run', model.on('cue-loose', terminal('echo fine'), say('Ran.')), '--sandbox', 'off'],
    { cwd },
  );
  expect((await rig.cli(['undo'], { cwd })).json.not_undone).toContainEqual(
    expect.stringContaining('no sandbox held them'),
  );

  const state = ['--state-dir', join(user.root, 'reader-state')];
  await rig.cli(
    [
      'run',
      model.on('cue-reader', say('Read.')),
      '--only',
      'filesystem:read,hermes:launch',
      ...state,
    ],
    { cwd },
  );
  expect((await rig.cli(['undo', ...state], { cwd })).json).toMatchObject({
    restored: [],
    kept: [],
  });
  expect(existsSync(join(state[1]!, 'snapshots'))).toBe(false);
});

test('where the workspace cannot be saved, nothing runs', async () => {
  const state = folder('blocked-state', 'touch snapshots');
  const { json } = await rig.cli([
    'run',
    model.on('cue-unsaved', say('Never.')),
    '--state-dir',
    state,
  ]);
  expect(json).toMatchObject({
    status: 'failed',
    answer: null,
    message: expect.stringContaining(`${state}/snapshots`),
  });
});
