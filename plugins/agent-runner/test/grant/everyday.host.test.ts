import { spawn } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { call, output, say, serveLoopback, writeTree } from '@ouroboros-hermes/testkit';
import { expect, onTestFinished, test } from 'vitest';
import { EVERYDAY, PLUGIN, Rig } from '../support/rig.ts';
import { serveSsh } from '../support/ssh-server.ts';

const rig = await Rig.create([...EVERYDAY, 'network:read']);
const { model, user } = rig;
const terminal = (command: string, more = {}) => call('terminal', { command, ...more });
const shell = (script: string) => output('sh', ['-ec', script], { cwd: user.root, env: user.env });

/** An npm registry with one package, and git's HTTP protocol for pushes to `web.git`. */
async function serve(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
  const { url = '', headers } = request;
  if (url === '/greet') {
    const dist = { tarball: `http://${headers.host}/greet.tgz` };
    const versions = { '1.0.0': { name: 'greet', version: '1.0.0', dist } };
    return response.end(
      JSON.stringify({ name: 'greet', 'dist-tags': { latest: '1.0.0' }, versions }),
    );
  }
  if (url === '/greet.tgz') return response.end(readFileSync(join(user.root, 'greet.tgz')));
  const isOpening = request.method === 'GET';
  const flags = ['--stateless-rpc', ...(isOpening ? ['--advertise-refs'] : [])];
  const git = spawn('git', ['receive-pack', ...flags, join(user.root, 'web.git')]);
  request.pipe(git.stdin);
  const kind = isOpening ? 'advertisement' : 'result';
  response.setHeader('content-type', `application/x-git-receive-pack-${kind}`);
  if (isOpening) response.write('001f# service=git-receive-pack\n0000');
  return response.end(await buffer(git.stdout));
}

test('a coding run in a linked worktree needs no prompt, and its pushes need confirming', async () => {
  const server = await serveLoopback(serve);
  onTestFinished(() => server.close());
  const keys = join(user.home, '.ssh');
  writeTree(user.root, {
    'home/.ssh/known_hosts': '',
    'home/.npmrc': `registry=${server.url}\naudit=false\nupdate-notifier=false\n`,
    'home/.gitconfig': '[user]\nname = Test\nemail = test@example.test\n',
    'package/package.json': '{"name":"greet","version":"1.0.0"}',
    'package/index.js': 'module.exports = (name) => `Hello, ${name}`;',
    'project/package.json':
      '{"scripts":{"test":"mkdir -p dist && node app.js > dist/out && cat dist/out"}}',
    'project/app.js': "console.log(require('greet')('nobody'));\n",
    'project/dev.js': "require('http').createServer((_, to) => to.end('dev page')).listen(5173);",
    'project/.gitignore': 'node_modules\n',
  });
  const sshPort = await serveSsh(keys, user.root);
  await shell(`tar czf greet.tgz package; git init -q --bare web.git; git init -q --bare ssh.git
    cd project; git init -q; git add .; git commit -qm Start; git worktree add -q -b work ../linked
    git remote add web ${server.url}/web.git
    git remote add ssh ssh://${userInfo().username}@127.0.0.1:${sshPort}${user.root}/ssh.git
    git config core.sshCommand 'ssh -i ${keys}/client -o IdentitiesOnly=yes -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null'`);
  const scratchName = `/tmp/oh-notes-${process.pid}`;
  const pushes = [terminal('git push web work'), terminal('git push ssh work')];
  const coding = model.on(
    'cue-coding',
    terminal('npm install greet'),
    call('patch', { path: 'app.js', old_string: 'nobody', new_string: 'world' }),
    terminal('npm test'),
    call('write_file', { path: 'try.js', content: "require('./app.js');" }),
    terminal('node try.js > tried.txt'),
    terminal('rm try.js tried.txt'),
    terminal('node dev.js', { background: true }),
    terminal('until curl -s http://localhost:5173/; do sleep 0.2; done'),
    terminal('rm -rf dist && git add -A && git commit -qm Greet'),
    call('write_file', { path: `${scratchName}/plan.txt`, content: 'scratch words' }),
    terminal(`cd ${scratchName}`),
    terminal('tr a-z A-Z < plan.txt'),
    terminal(`cd ${user.root}/linked`),
    ...pushes,
    say('Coded.'),
  );
  const ports = `${new URL(server.url).port},${sshPort}`;
  const pushed = () =>
    shell('for each in web ssh; do git -C $each.git log --all --format=%s; done');

  const { json } = await rig.ooo(['run', coding, '--cwd', '../linked', '--port', ports]);

  expect(json).toMatchObject({ status: 'completed', sandbox: { confined: true }, warnings: [] });
  expect(json.denied).toMatchObject([
    { summary: 'git push web work', scopes: ['github:write'] },
    { summary: 'git push ssh work', scopes: ['github:write'] },
  ]);
  expect(model.toolResults(coding).join()).toMatch(/Hello, world[^]*dev page[^]*SCRATCH WORDS/);
  expect(await shell('cd linked; git log --format=%s; git status --short')).toBe('Greet\nStart\n');
  expect([scratchName, join(user.home, '.npm')].filter((path) => existsSync(path))).toEqual([]);
  expect(readdirSync(join(rig.stateDir, 'caches'), { recursive: true }).join()).toContain(
    '_cacache',
  );
  expect(await pushed()).toBe('');

  await user.trust(PLUGIN, ['github:write']);
  const push = model.on('cue-push', ...pushes, say('Pushed.'));
  const confirmed = await rig.cli(['resume', json.session_id, push, '--confirm', 'github:write']);

  expect(confirmed.json).toMatchObject({ status: 'completed', denied: [] });
  expect(await pushed(), model.toolResults(push).join()).toBe('Greet\nStart\nGreet\nStart\n');
  expect(rig.processes(json.session_id)).toEqual([]);
});
