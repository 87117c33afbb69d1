import { mkdirSync, readFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { delimiter, join } from 'node:path';
import { call, say, writeTree } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { Rig } from '../support/rig.ts';
import { serveSsh } from '../support/ssh-server.ts';

const rig = await Rig.create();
const { model, user } = rig;

test('with the ssh backend, paths are recorded where they live, and scopes still hold', async () => {
  const [keys, remote, bin] = ['keys', 'remote', 'bin'].map((name) => join(user.root, name)) as [
    string,
    string,
    string,
  ];
  writeTree(remote, { 'site/there.txt': 'remote words' });
  mkdirSync(keys);
  const port = await serveSsh(keys, remote);
  // ssh finds its files by the account's home, not by HOME.
  for (const program of ['ssh', 'scp']) {
    rig.executable(
      join(bin, program),
      `#!/bin/sh\nexec /usr/bin/${program} -F /dev/null -o UserKnownHostsFile=${keys}/known "$@"`,
    );
  }
  const terminal = {
    backend: 'ssh',
    ssh_host: '127.0.0.1',
    ssh_port: port,
    ssh_user: userInfo().username,
    ssh_key: join(keys, 'client'),
    cwd: remote,
  };
  const cue = model.on(
    'cue-ssh',
    call('terminal', { command: 'cd site && echo "over $SSH_CONNECTION"' }),
    call('read_file', { path: 'there.txt' }),
    call('write_file', { path: join(remote, 'made.txt'), content: 'made' }),
    call('terminal', { command: 'rm -rf there.txt' }),
    say('Done remotely.'),
  );

  const { json } = await rig.cli(
    [
      'run',
      cue,
      '--home',
      rig.home('ssh', { terminal }),
      '--allow',
      'filesystem:read,hermes:launch,filesystem:write,shell:execute',
    ],
    { env: { PATH: bin + delimiter + user.env.PATH } },
  );

  expect(json).toMatchObject({
    status: 'completed',
    hermes: { backend: 'ssh' },
    changed_files: [],
  });
  expect(model.toolResults(cue).slice(0, 2).join()).toMatch(/over 127\.0\.0\.1.*remote words/);
  expect(readFileSync(join(remote, 'made.txt'), 'utf8')).toBe('made');
  expect(json.denied).toMatchObject([{ tool: 'terminal', scopes: ['system:destructive'] }]);
  expect(json.audit).toMatchObject({
    files_read: [`ssh://127.0.0.1${remote}/site/there.txt`],
    files_written: [`ssh://127.0.0.1${remote}/made.txt`],
    systems_contacted: expect.arrayContaining(['127.0.0.1']),
  });
  expect(rig.processes(json.session_id)).toEqual([]);
});
