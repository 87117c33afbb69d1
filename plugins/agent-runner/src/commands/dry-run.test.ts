import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { scratch, ScratchUser } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';

const CODING = 'filesystem:read,hermes:launch,filesystem:write,shell:execute,network:read';

/** Runs in `project/repository/app`. */
async function dryRun(files: Record<string, string>, ...flags: string[]) {
  const inProject = Object.entries({ 'repository/app/a.txt': '', ...files });
  const user = new ScratchUser(
    scratch(Object.fromEntries(inProject.map(([path, text]) => [`project/${path}`, text]))),
  );
  const words = ['run', '--dry-run', '--allow', CODING, ...flags];
  const options = { cwd: join(user.project, 'repository/app') };
  const { stdout, code } = await user.binary('agent-runner', [...words, '--json'], options);
  expect(existsSync(join(user.home, '.ouroboros/plugin-state/hermes-agent-runner/sessions'))).toBe(
    false,
  );
  return { code, ...JSON.parse(stdout.replaceAll(`${user.project}/`, '')) };
}

const REPOSITORY = { 'repository/.git/HEAD': '' };

test('every policy up to the root binds, and each limit names who set it', async () => {
  const report = await dryRun(
    {
      ...REPOSITORY,
      'hermes-policy.yaml': 'deny: filesystem:write',
      'repository/hermes-policy.yaml':
        'deny: shell:execute\ntimeout: 60\nmax_turns: 500\nsandbox: required',
      'repository/app/.git/HEAD': '',
      'repository/app/hermes-policy.yml':
        'only: [shell:execute, filesystem:write, github:write]\ntimeout: 90\nhost: a.test',
    },
    ...'--timeout 7200 --max-cost 2 --sandbox off --deny network:read'.split(' '),
  );
  const [outer, inner] = ['repository/hermes-policy.yaml', 'repository/app/hermes-policy.yml'];
  expect(report).toMatchObject({
    code: 0,
    policies: [outer, inner],
    grant: { scopes: ['filesystem:read', 'hermes:launch', 'filesystem:write'] },
    withheld: [
      { scope: 'shell:execute', from: [outer] },
      { scope: 'network:read', from: ['--deny', inner] },
    ],
    limits: [
      { name: 'sandbox', value: 'required', from: [outer] },
      { name: 'host', value: ['a.test'], from: [inner] },
      { name: 'only_tool', value: null, from: ['the default'] },
      { name: 'timeout', value: 60, from: [outer] },
      { name: 'max_turns', value: 90, from: ['the default'] },
      { name: 'max_tokens', value: 1e7, from: ['the default'] },
      { name: 'max_cost', value: 2, from: ['--max-cost'] },
    ],
  });
});

test('outside a repository every folder above is searched, and --preset names any file', async () => {
  const files = { 'ci.yaml': 'deny: network:read' };
  expect(await dryRun(files, '--preset', '../../ci.yaml')).toMatchObject({
    policies: ['ci.yaml'],
    withheld: [{ scope: 'network:read' }],
  });
  expect(await dryRun({ 'repository/hermes-policy.yaml': 'only: []' })).toMatchObject({
    grant: { scopes: ['filesystem:read', 'hermes:launch'] },
  });
});

test('a policy that cannot be read, or that forbids launching, stops the run and is named', async () => {
  const under = (text: string) => dryRun({ 'repository/app/hermes-policy.yaml': text });
  expect(await under('\nonly_tools: []')).toMatchObject({
    code: 2,
    error: {
      message: expect.stringMatching(/^repository\/app\/hermes-policy.yaml:2: .*"only_tool"/),
    },
  });
  expect(await under('deny: hermes:launch')).toMatchObject({
    code: 3,
    error: { message: expect.stringContaining('hermes-policy.yaml leaves it out') },
  });
  expect((await dryRun({}, '--preset', 'gone.yaml')).error.message).toContain('does not exist');
});
