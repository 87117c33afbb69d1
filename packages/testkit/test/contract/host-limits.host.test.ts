import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratch, ScratchUser, TerminalWindow, writeTree } from '../../src/index.ts';

// The evidence for docs/contract.md. When one of these fails, the host may have lifted that limit,
// and both the proposal and our way round it can go.

const SCRIPT = `
case $1 in
  slow) exec sleep 60 ;;
  talk) echo first >&2; [ -t 1 ] && echo second, to a terminal || echo second, to a pipe ;;
  *) echo '{}' ;;
esac`;

/** Has the real `ooo` install a plugin whose commands have these further manifest fields. */
function install(
  user: ScratchUser,
  name: string,
  commands: Record<string, object>,
  permissions: object[] = [],
) {
  const manifest = {
    schema_version: '0.1',
    name,
    version: '1.0.0',
    source: { type: 'local_path', path: '.' },
    commands: Object.entries(commands).map(([command, fields]) => ({
      namespace: name,
      name: command,
      summary: 'Probes the host.',
      usage: `ooo ${name} ${command}`,
      risk: 'write',
      ...fields,
    })),
    capabilities: [],
    permissions,
    entrypoint: { type: 'command', command: 'sh probe.sh' },
  };
  writeTree(join(user.project, name), {
    'ouroboros.plugin.json': JSON.stringify(manifest),
    'probe.sh': SCRIPT,
  });
  return user.ooo(['plugin', 'install', name]);
}

async function userWithProbe(commands: Record<string, object>, permissions?: object[]) {
  const user = new ScratchUser(scratch());
  expect(await install(user, 'probe', commands, permissions)).toMatchObject({ code: 0 });
  return user;
}

test('timeout_seconds does not lift the limit of 300 seconds', async () => {
  const user = await userWithProbe({ slow: { timeout_seconds: 3600 } });
  const script = join(import.meta.dirname, 'shortened_limit.py');
  expect(await user.python('ouroboros', script, ['probe', 'slow'])).toEqual({
    limit: 300,
    code: 124,
  });
});

test('at a terminal, output is piped and held until exit', async () => {
  const { project: cwd, env } = await userWithProbe({ talk: {} });
  const window = new TerminalWindow('/bin/sh', ['-c', 'ooo probe talk'], { cwd, env });
  onTestFinished(() => window.close());
  expect(await window.exited).toBe(0);
  expect(window.text).toMatch(/second, to a pipe\nfirst$/);
});

test('a scope gates every command or none', async () => {
  const scope = 'shell:execute';
  const commands = { launch: { permissions: [scope] }, look: { risk: 'read_only' } };
  const optional = await userWithProbe(commands, [{ scope, risk: 'write', required: false }]);
  expect(await optional.ooo(['probe', 'launch'])).toMatchObject({ code: 0, stdout: '{}\n' });

  const required = await userWithProbe(commands, [{ scope, risk: 'write', required: true }]);
  expect(await required.ooo(['probe', 'look'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(scope),
  });
});

test('two namespaces cannot share a command name', async () => {
  const user = await userWithProbe({ inspect: {} });
  const { code, stdout, stderr } = await install(user, 'other', { inspect: {} });
  expect(code).toBe(1);
  expect(stdout + stderr).toContain("'inspect' would shadow command");
});

test('requires_confirmation asks on stdout, and fails with nobody to answer', async () => {
  const user = await userWithProbe({ push: { requires_confirmation: true } });
  expect(await user.ooo(['probe', 'push'], { input: 'y\n' })).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/\[y\/N\].*\{\}\n$/s),
  });
  expect(await user.ooo(['probe', 'push'])).toMatchObject({ code: 1 });
});
