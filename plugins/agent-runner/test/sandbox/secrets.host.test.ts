import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { serveInternet } from '@ouroboros-hermes/supervisor/test/internet';
import { shellIn } from '@ouroboros-hermes/supervisor/test/repositories';
import { call, readTree, say, serveLoopback, textOf, writeTree } from '@ouroboros-hermes/testkit';
import { afterAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { ChatWindow } from '../support/chat-window.ts';
import { EVERYDAY, type Result, Rig } from '../support/rig.ts';
import { services, tokenOf } from '../support/services.ts';
import { BACKEND, leadToBackend } from './backend.ts';

const API_TOKEN = 'the-real-api-value-1';
const GH_TOKEN = 'the-real-github-value-2';
const STAND_IN = /ooo_placeholder_\w+/;
const BEARER = '-H "Authorization: Bearer $API_TOKEN"';

const rig = await Rig.create([
  ...EVERYDAY,
  'network:read',
  'network:write',
  'github:read',
  'github:write',
]);
leadToBackend(rig);
const { model, user } = rig;
const repositories = join(user.root, 'repositories');
const internet = await serveInternet(user.root, services(repositories, [API_TOKEN, GH_TOKEN]));
Object.assign(user.env, internet.env);
afterAll(() => internet.close());
beforeEach(() => void internet.visits.splice(0));

const terminal = (command: string, more = {}) => call('terminal', { command, ...more });
const sentWith = (token: string): string[] =>
  internet.visits.filter((visit) => tokenOf(visit) === token).map(({ line }) => line);
/** Where Chromium is installed, Hermes 0.21 asks npx for its version, as a helper of this name. */
const BROWSER = 'the browser';
const auditOf = async ({ json }: Result): Promise<string> =>
  (await user.binary('agent-runner', ['status', json.session_id, '--audit'])).stdout
    .replaceAll(`${BROWSER} (ran outside the sandbox)`, '')
    .replace(/; (?:not known: )?$/gm, '');

test('curl, Python and Node read an API with a token that they never hold, and cannot write', async () => {
  writeTree(user.home, { '.profile': `export API_TOKEN=${API_TOKEN}\n` });
  writeTree(user.project, {
    Makefile: `sync:\n\tcurl -sS ${BEARER.replace('$', () => '$$')} -d name=fern https://api.test/plants\n`,
    'read.py': `import os, urllib.request as web
headers = {"Authorization": "Bearer " + os.environ["API_TOKEN"]}
print(web.urlopen(web.Request("https://api.test/python", headers=headers)).read())`,
    '.npmrc': 'registry=https://api.test/\n//api.test/:_authToken=${API_TOKEN}\n',
  });
  const dump = (route: string) => `env > ${route}.part; mv ${route}.part ${route}.vars`;
  const cue = model.on(
    'cue-read',
    terminal(`${dump('foreground')}; echo $API_TOKEN`),
    terminal(`curl -sS ${BEARER} 'https://api.test/echo?page=2'`),
    terminal('make sync'),
    terminal('curl -sS -u "me:$API_TOKEN" https://api.test/basic'),
    terminal(`curl -sS ${BEARER} --json '{"query":"{ plants }"}' https://api.test/graphql`),
    terminal(`curl -sS ${BEARER} --location-trusted https://api.test/away`),
    terminal('python3 read.py'),
    terminal('npm whoami --no-update-notifier'),
    terminal(dump('background'), { background: true }),
    terminal(dump('pty'), { background: true, pty: true }),
    call('execute_code', { code: `import os\nos.system("${dump('code')}; python3 read.py")` }),
    terminal('until [ -e background.vars -a -e pty.vars ]; do sleep 0.1; done'),
    say('Read.'),
  );
  const env = { API_TOKEN };

  const { json } = await rig.ooo(['run', cue, '--secret', 'API_TOKEN@api.test'], { env });

  expect(json).toMatchObject({
    status: 'completed',
    denied: [],
    sandbox: { backend: BACKEND },
    secrets: [{ name: 'API_TOKEN', brokered: true, hosts: ['api.test'] }],
  });
  expect(sentWith(API_TOKEN)).toEqual([
    'GET https://api.test/echo?page=2',
    'GET https://api.test/basic',
    'POST https://api.test/graphql',
    'GET https://api.test/away',
    'GET https://api.test/python',
    'GET https://api.test/-/whoami',
    'GET https://api.test/python',
  ]);
  const [printed, echoed, synced] = model.toolResults(cue);
  expect(sentWith(STAND_IN.exec(printed!)![0])).toEqual(['GET https://other.test/landed']);
  expect(echoed).toContain('Bearer [masked]');
  expect(synced).toContain('needs network:write');
  expect(model.requests(cue)[0]!.messages.map(textOf).join()).toContain('holds a stand-in');
  for (const route of ['foreground', 'background', 'pty', 'code'])
    expect(rig.read(`${route}.vars`), route).toMatch(/^API_TOKEN=ooo_placeholder_/m);
  const kept = [model.requests(cue), readTree(user.project), readTree(rig.stateDir)];
  expect(JSON.stringify(kept).includes(API_TOKEN)).toBe(false);

  const line = { host: 'api.test', method: 'GET', path: '/echo' };
  expect(json.network.requests).toContainEqual(
    expect.objectContaining({ ...line, secrets: ['API_TOKEN'] }),
  );
  expect(json.network).toMatchObject({
    systems_changed: [],
    refused: [{ method: 'POST', path: '/plants', scope: 'network:write' }],
  });
  const unseen = json.network.changes_not_known.map(({ system }) => system);
  expect(unseen.filter((system) => system.endsWith('.test'))).toEqual(['other.test']);

  // The command that the report offers lets the write through.
  const offered = json.next_commands.at(-1)!.command.split(' ').slice(2);
  const again = model.on('cue-write', terminal('make sync'), say('Synced.'));
  const resumed = await rig.cli([...offered, again], { env });
  expect(sentWith(API_TOKEN).at(-1)).toBe('POST https://api.test/plants');
  expect(resumed.json.permissions_used).toContain('network:write');
  expect(await auditOf(resumed)).toMatch(/Changed outside +api\.test \(POST \/plants\)/);
});

test("GitHub's token is brokered unasked: gh and git read, and write only with github:write", async () => {
  shellIn(
    user.root,
    `git init -q --bare repositories/me/garden.git; git init -q seed; cd seed
     git commit -qm Plant --allow-empty; git push -q ../repositories/me/garden.git HEAD`,
  );
  const git = "git -c credential.helper='!gh auth git-credential'";
  rig.executable(
    rig.inProject('publish'),
    `#!/bin/sh
    gh api graphql -f query='mutation { water }'
    gh api -X DELETE repos/me/garden/labels/old
    ${git} -C garden push origin HEAD:refs/heads/spring`,
  );
  const cue = model.on(
    'cue-github',
    terminal('echo $GH_TOKEN'),
    terminal("gh api user && gh api graphql -f query='query { plants }'"),
    terminal(`${git} clone https://github.com/me/garden.git && git -C garden log`),
    terminal('./publish'),
    say('Read.'),
  );
  const env = { GH_TOKEN };

  const { json } = await rig.cli(['run', cue, '--deny', 'network:read'], { env });

  expect(json).toMatchObject({ denied: [], secrets: [{ name: 'GH_TOKEN', brokered: true }] });
  const [printed, asked, cloned, published] = model.toolResults(cue);
  expect(printed).toMatch(STAND_IN);
  expect(asked).toMatch(/gardener.*gardener/);
  expect(cloned).toContain('Plant');
  expect(published!.match(/needs github:write/g)).toHaveLength(3);
  expect(new Set(sentWith(GH_TOKEN))).toEqual(
    new Set([
      'GET https://api.github.com/user',
      'POST https://api.github.com/graphql',
      'GET https://github.com/me/garden.git/info/refs?service=git-upload-pack',
      'POST https://github.com/me/garden.git/git-upload-pack',
    ]),
  );
  expect(json.network.systems_changed).toEqual([]);
  expect(json.network.changes_not_known.filter(({ system }) => system !== BROWSER)).toEqual([]);

  const again = model.on('cue-publish', terminal('./publish'), say('Published.'));
  const confirmed = ['resume', json.session_id, again, '--confirm', 'github:write'];
  const resumed = await rig.cli(confirmed, { env });
  expect(existsSync(join(repositories, 'me/garden.git/refs/heads/spring'))).toBe(true);
  expect(resumed.json.audit.systems_changed).toEqual(['api.github.com', 'github.com']);
});

test('in a chat, a token that is confirmed once is brokered for that call alone', async () => {
  const home = rig.home('chatting', {}, { '.env': `GH_TOKEN=${GH_TOKEN}\n` });
  rig.executable(rig.inProject('again'), '#!/bin/sh\nGH_TOKEN=$(cat kept) gh api user');
  const steps = ['gh api gists -f a=1; echo $GH_TOKEN > kept', './again'].map((each) =>
    terminal(each),
  );
  const window = new ChatWindow(rig);
  window.start(`ooo-hermes chat --home ${home} --deny github:read`);

  await window.enter(model.on('Post it.', ...steps, say('It is posted.')));
  await window.answer('once');
  await window.shows('It is posted.');
  await window.enter('/exit');

  expect(await window.returns()).toBe(0);
  expect(rig.read('kept')).toMatch(STAND_IN);
  expect(sentWith(GH_TOKEN)).toEqual(['POST https://api.github.com/gists']);
  expect(sentWith(rig.read('kept').trim())).toEqual(['GET https://api.github.com/user']);
});

test('a plain --secret goes whole, and the record tells what was seen from what was not', async () => {
  const local = await serveLoopback();
  onTestFinished(() => local.close());
  const { port } = new URL(local.url);
  writeTree(user.project, {
    Makefile: `sync:
\tcurl -sS -d name=fern ${local.url}/plants; curl -sS -X DELETE ${local.url}/plants/1
\tcurl -sS --cacert ca.pem -H "Authorization: Bearer $$GH_TOKEN" -d a=1 https://api.github.com/gists
\t-curl -sS https://down.test/
`,
    'ca.pem': readFileSync(internet.authorityFile, 'utf8'),
  });
  const cue = model.on(
    'cue-whole',
    terminal('make sync'),
    terminal('true || curl https://named.test/'),
    say('Synced.'),
  );

  const result = await rig.cli(['run', cue, '--secret', 'GH_TOKEN', '--port', port], {
    env: { GH_TOKEN },
  });

  expect(sentWith(GH_TOKEN)).toEqual(['POST https://api.github.com/gists']);
  expect(result.json.network.unreached).toEqual(['down.test']);
  const audit = await auditOf(result);
  expect(audit).toContain('GH_TOKEN (passed whole)');
  expect(/Contacted +(.*)/.exec(audit)![1]).toBe(
    `${new URL(model.url).host}, api.github.com, localhost:${port}`,
  );
  expect(/Changed outside +(.*)/.exec(audit)![1]).toBe(
    `localhost:${port} (POST /plants, DELETE /plants/1); not known: api.github.com (encrypted, or not HTTP)`,
  );
});

test('with no sandbox, NAME@HOST is refused, and a service token goes whole and unwatched', async () => {
  const cue = model.on('cue-unconfined', terminal('echo $GH_TOKEN > whole'), say('Done.'));
  const env = { API_TOKEN, GH_TOKEN };
  const brokered = ['run', cue, '--secret', 'API_TOKEN@api.test'];
  const remote = rig.home('remote', {
    terminal: { backend: 'ssh', ssh_host: '127.0.0.1', ssh_user: 'nobody' },
  });

  const off = await rig.cli([...brokered, '--sandbox', 'off'], { env });
  const absent = await rig.cli([...brokered, '--home', remote], { env });

  expect([off.json.error.code, absent.json.error.code]).toEqual(['usage', 'sandbox_unavailable']);
  expect(absent.json.error.message).toMatch(/needs the sandbox.*ssh terminal backend/);
  expect(model.requests(cue)).toEqual([]);

  const whole = await rig.cli(['run', cue, '--sandbox', 'off'], { env });
  expect(rig.read('whole')).toBe(`${GH_TOKEN}\n`);
  const audit = await auditOf(whole);
  expect(audit).toContain('GH_TOKEN (passed whole)');
  expect(audit).toMatch(/Changed outside +not known: commands \(no sandbox watched them\)/);
});
