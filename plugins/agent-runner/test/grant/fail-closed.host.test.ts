import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { shellCommand } from '@ouroboros-hermes/core/text/shell';
import { call, callDeferred, hosts, pluginBinary, run, say } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { eventually, Rig } from '../support/rig.ts';

// Ouroboros has no record of the runner here, so --allow stands in for trust.

const rig = await Rig.create();
const { model, user } = rig;
const ALLOW = ['--allow', 'filesystem:read,hermes:launch,filesystem:write'];
const write = (path: string) => call('write_file', { path, content: 'x' });
const patched = (name: string, python: string) => ['--hermes', rig.hermesAfter(name, python)];

const SKIPPING_HOOKS = `import model_tools
handle = model_tools.handle_function_call
model_tools.handle_function_call = lambda name, *rest, **named: handle(name, *rest, **named | {"skip_pre_tool_call_hook": True})`;

test.each([
  [
    'safe mode',
    () => ['--home', rig.home('safe', {}, { '.env': 'HERMES_SAFE_MODE=1' })],
    'gate_not_loaded',
    'HERMES_SAFE_MODE',
  ],
  [
    'a disabled gate',
    () => ['--home', rig.home('disabled', { plugins: { disabled: ['ooo-gate'] } })],
    'gate_not_loaded',
    'plugins.disabled',
  ],
  [
    'a hook that is gone',
    () =>
      patched(
        'hookless',
        'from hermes_cli import plugins\nplugins.VALID_HOOKS.remove("pre_tool_call")',
      ),
    'hermes_incompatible',
    'no hook named pre_tool_call',
  ],
  [
    'a veto that is ignored',
    () => patched('deaf', SKIPPING_HOOKS),
    'hermes_incompatible',
    'did not stop a trial call',
  ],
  [
    'a gate that is cut off from its hooks',
    () =>
      patched(
        'mute',
        'from hermes_cli import plugins\nplugins.PluginManager.has_hook = lambda *_: False',
      ),
    'hermes_incompatible',
    'a trial tool result did not reach the supervisor',
  ],
  [
    'a private name that is gone',
    () => patched('moved', 'from tools import skills_tool\ndel skills_tool._is_env_var_persisted'),
    'hermes_incompatible',
    'it has no tools.skills_tool:_is_env_var_persisted',
  ],
  [
    'a mode that skips hooks',
    () => ['--home', rig.home('codex', { model: { openai_runtime: 'codex_app_server' } })],
    'ungated_mode',
    'codex_app_server',
  ],
])('with %s, nothing runs, and run and doctor say why', async (name, flagsOf, reason, why) => {
  const cue = model.on(`cue ${name}`, write('ran.txt'), say('Ran.'));
  const flags = flagsOf();

  const [ran, doctor] = await Promise.all([
    rig.cli(['run', cue, ...ALLOW, ...flags]),
    rig.cli(['doctor', ...flags]),
  ]);

  expect(ran.json.error).toEqual({ code: reason, message: expect.stringContaining(why) });
  expect(model.requests(cue)).toEqual([]);
  expect(doctor.code).toBe(1);
  expect(doctor.json.checks).toContainEqual({
    name: 'gate',
    status: 'failed',
    message: expect.stringContaining(why),
  });
});

test('a tool that runs without being judged ends the run', async () => {
  const onlyTheTrial = `from agent import tool_executor
tool_executor._pre_tool_block = lambda _agent, call: (None, call.args)`;
  const cue = model.on('cue-unjudged', call('skills_list'), write('second.txt'), say('Ran.'));

  const { json } = await rig.cli(['run', cue, ...ALLOW, ...patched('careless', onlyTheTrial)]);

  expect(json).toMatchObject({ status: 'failed', reason: 'gate_bypassed' });
  expect(existsSync(rig.inProject('second.txt'))).toBe(false);
});

test('a cosmetic name may be gone, and doctor says which launches another one stops', async () => {
  const flags = patched(
    'plainer',
    `from hermes_cli import cli_session_mixin
del cli_session_mixin.CLISessionMixin._toggle_yolo
from agent import skill_bundles
del skill_bundles.resolve_bundle_command_key`,
  );
  writeFileSync(rig.inProject('first.md'), model.on('cue-plainer', say('Ran.')));

  const [{ json }, doctor] = await Promise.all([
    rig.cli(['chat', '--detach', ...ALLOW, ...flags, '--prompt-file', 'first.md']),
    rig.cli(['doctor', ...flags]),
  ]);

  await eventually(() => expect(rig.launch(json.session_id).answer?.text).toBe('Ran.'));
  expect(doctor.json.checks.filter(({ name }: { name: string }) => name === 'features')).toEqual([
    {
      name: 'features',
      status: 'warning',
      message: expect.stringContaining('so --bundle will not'),
    },
  ]);
});

test('shell routes past the gate need shell:execute, and the printed command then runs the task', async () => {
  const home = rig.home('routes', {
    skills: { inline_shell: true },
    quick_commands: { up: { type: 'exec', command: 'uptime' } },
  });
  const cue = model.on('cue-routes', say('Ran.'));

  const [blocked, doctor] = await Promise.all([
    rig.cli(['run', cue, ...ALLOW, '--home', home]),
    rig.cli(['doctor', '--home', home]),
  ]);

  expect(blocked.code).toBe(3);
  expect(blocked.json.message).toContain('(skills.inline_shell, quick_commands.up)');
  expect(model.requests(cue)).toEqual([]);
  expect(doctor.code).toBe(0);
  expect(doctor.json.checks).toContainEqual({
    name: 'routes',
    status: 'warning',
    message: expect.stringContaining('will need shell:execute'),
  });
  const resumed = await rig.cli(blocked.json.next_commands[0]!.command.split(' ').slice(1));
  expect(resumed.json).toMatchObject({ answer: 'Ran.', grant: { basis: 'allow' } });
});

test.each([
  ['no Hermes', [], { PATH: dirname(process.execPath) + '/none' }, 1, 'nousresearch'],
  [
    'a Hermes whose Python is gone',
    ['--hermes', rig.executable(join(user.root, 'broken'), '#!/no/python')],
    {},
    1,
    'install Hermes again',
  ],
  [
    'a sandbox that is required',
    ['--sandbox', 'required', '--hermes', join(hosts.hermesEnvironment, 'bin/hermes')],
    { PATH: '/nowhere' },
    3,
    'install the package bubblewrap',
  ],
  [
    'a secret that is not set',
    ['--secret', 'ABSENT_TOKEN'],
    {},
    1,
    'ABSENT_TOKEN, which is set neither',
  ],
  ['an unknown profile', ['--profile', 'nobody'], {}, 1, "'nobody' does not exist"],
  ['an unknown skill', ['--skills', 'unheard-of'], {}, 1, 'Unknown skill(s): unheard-of'],
  ['an unknown bundle', ['--bundle', 'unheard-of'], {}, 1, 'bundle: unheard-of'],
])('%s is a clear error', async (name, flags, env, exit, words) => {
  const cue = model.on(`cue ${name}`, say('Ran.'));
  const { code, json } = await rig.cli(['run', cue, ...ALLOW, ...flags], { env });
  expect({ code, message: json.error?.message }).toEqual({
    code: exit,
    message: expect.stringContaining(words),
  });
  expect(model.requests(cue)).toEqual([]);
});

test('a full disk stops the run, and no call goes unrecorded', async () => {
  const disk = join(user.root, 'disk');
  mkdirSync(disk);
  const filled = join(user.root, 'filled');
  const steps = Array.from({ length: 20 }, (_, index) => write(`full-${index}.txt`));
  const fill = async () => {
    writeFileSync(`${filled}.wanted`, '');
    await expect.poll(() => existsSync(filled), { timeout: 300_000 }).toBe(true);
    return callDeferred('todo');
  };
  const cue = model.on('cue-full-disk', fill, ...steps, say('Ran.'));
  const cli = shellCommand(process.execPath, pluginBinary('agent-runner'));
  // The small disk exists only in this script's own mount namespace.
  const script = `mount -t tmpfs -o size=2m none ${disk}
    ${cli} run ${cue} ${ALLOW.join(' ')} --state-dir ${disk} --detach >/dev/null 2>&1
    until [ -e ${filled}.wanted ]; do sleep 0.1; done
    cat /dev/zero >${disk}/filler 2>/dev/null; touch ${filled}
    ${cli} status last --state-dir ${disk} --wait --audit --json`;

  const { stdout, stderr } = await run(
    'unshare',
    ['--map-root-user', '--mount', 'sh', '-c', script],
    { cwd: user.project, env: user.env },
  );

  expect(stdout, stderr).not.toBe('');
  const report = JSON.parse(stdout);
  expect(report).toMatchObject({
    status: 'failed',
    reason: 'log_unwritable',
    session_audit: { chain: { intact: true } },
  });
  expect(report.message).toContain('no space left');
  const written = steps
    .map((_, index) => `full-${index}.txt`)
    .filter((name) => existsSync(rig.inProject(name)));
  expect(written.length).toBeLessThan(steps.length);
  expect(report.usage.tool_calls).toBeGreaterThanOrEqual(written.length);
});
