import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { call, readTree, say, writeTree } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { IrcServer } from '../support/irc-server.ts';
import { EVERYDAY, eventually, Rig } from '../support/rig.ts';

const rig = await Rig.create([...EVERYDAY, 'hermes:gateway', 'messaging:write', 'hermes:cron']);
const { model } = rig;
const SERVE = ['--confirm', 'hermes:gateway,messaging:write'];

function dueJob(id: string, fields: object): object {
  const schedule = { kind: 'interval', minutes: 600, display: 'every 600m' };
  const due = new Date(Date.now() - 1000).toISOString();
  return {
    id,
    name: id,
    prompt: '',
    schedule,
    enabled: true,
    state: 'scheduled',
    next_run_at: due,
    deliver: 'local',
    ...fields,
  };
}

/** A home with IRC enabled from `.env` alone, a due script job, and any further jobs. */
async function servedHome(name: string, ...jobs: object[]) {
  const irc = await IrcServer.start();
  const mark = join(rig.user.root, `${name}-script-ran`);
  const home = rig.home(
    name,
    {},
    {
      '.env': irc.variables,
      'scripts/mark.sh': `touch ${mark}\n`,
      'cron/jobs.json': JSON.stringify({
        jobs: [dueJob('script-job', { script: 'mark.sh', no_agent: true }), ...jobs],
      }),
    },
  );
  const hears = (words: string) => eventually(() => expect(irc.heard.join('\n')).toContain(words));
  return { irc, home, hears, hasScriptRun: () => existsSync(mark) };
}

test('a gateway answers on IRC, is gated, runs no job, allows no second one, and stops', async () => {
  const agentJob = dueJob('agent-job', { prompt: model.on('Never asked.', say('Never said.')) });
  const { irc, home, hears, hasScriptRun } = await servedHome('plain', agentJob);
  const storedJobs = readFileSync(join(home, 'cron/jobs.json'), 'utf8');
  writeTree(rig.user.root, { 'served/shared.pdf': 'shared', 'private.pdf': 'private' });
  const cwd = join(rig.user.root, 'served');

  const unconfirmed = await rig.cli(['gateway', '--home', home]);
  expect([unconfirmed.code, unconfirmed.json.error?.code]).toEqual([3, 'scope_not_granted']);
  const closed = await rig.cli([
    'gateway',
    '--home',
    home,
    '--cwd',
    cwd,
    '--confirm',
    'hermes:gateway',
  ]);
  expect([closed.code, closed.json.reason, irc.connections]).toEqual([3, 'no_platform', 0]);
  const id = closed.json.session_id;
  const next = `gateway ${id} --confirm messaging:write --confirm hermes:gateway`;
  expect(closed.json.next_commands.at(-1)?.command).toBe(`ooo-hermes ${next}`);

  const { code, json } = await rig.ooo(next.split(' '));
  expect([code, json.status]).toEqual([75, 'running']);
  expect(json.gateway).toMatchObject({
    platforms: [{ name: 'irc', state: 'connected' }],
    cron: 'off',
    kanban: 'off',
  });

  const outside = join(rig.user.root, 'outside.txt');
  irc.say(
    model.on(
      'A confidential request.',
      call('terminal', { command: 'touch made-here' }),
      call('write_file', { path: outside, content: 'x' }),
      say(`A confidential reply. MEDIA:${rig.user.root}/private.pdf\nMEDIA:${cwd}/shared.pdf`),
    ),
  );
  await hears('A confidential reply.');
  expect([existsSync(join(cwd, 'made-here')), existsSync(outside)]).toEqual([true, false]);
  expect(rig.records(id, 'sandbox_opened')).toHaveLength(1);
  irc.say('/restart');
  await hears('only its owner can restart');

  const second = await rig.cli(['gateway', '--home', home, ...SERVE]);
  expect([second.code, second.json.reason, irc.connections]).toEqual([1, 'gateway_running', 1]);
  expect(second.json.message).toContain('hermes gateway stop');

  const bare = await rig.user.hermes(['gateway', 'status'], { env: { HERMES_HOME: home } });
  expect(bare.stdout).toContain(String(rig.launch(id).latest.hermes_spawned?.process.pid));

  const { json: stopped } = await rig.ooo(['stop', id]);
  expect(stopped).toMatchObject({ status: 'cancelled', denied: [{ reason: 'outside_workspace' }] });
  expect(stopped.permissions_used).toEqual(
    expect.arrayContaining(['hermes:gateway', 'messaging:write']),
  );
  expect(stopped.gateway?.refused_files).toEqual([`${rig.user.root}/private.pdf`]);
  expect(rig.records(id, 'attachment_judged')).toContainEqual(
    expect.objectContaining({ path: `${cwd}/shared.pdf`, allowed: true }),
  );
  expect(rig.records(id, 'message_delivered')).toContainEqual(
    expect.objectContaining({ platform: 'irc', sent: true }),
  );
  expect([rig.processes(id), irc.clients.size]).toEqual([[], 0]);
  expect([hasScriptRun(), model.requests('Never asked.')]).toEqual([false, []]);
  expect(readFileSync(join(home, 'cron/jobs.json'), 'utf8')).toBe(storedJobs);
  expect(readFileSync(join(home, 'logs/gateway.log'), 'utf8')).toContain(
    'kanban dispatcher: disabled',
  );

  expect((await rig.cli(['export', id, '--out', 'served-export'])).code).toBe(0);
  const exported = JSON.stringify(readTree(rig.inProject('served-export')));
  expect(exported).toContain('touch made-here');
  expect(exported.match(/.{0,200}(?:confidential|visitor).{0,50}/g)).toBeNull();
});

test('with hermes:cron, an agent job runs gated and is delivered, and the rest are reported', async () => {
  const outside = join(rig.user.root, 'from-job.txt');
  const prompt = model.on(
    'Write the digest.',
    call('write_file', { path: outside, content: 'x' }),
    call('write_file', { path: 'digest.md', content: 'Written.' }),
    say('The digest.'),
  );
  const { home, hears, hasScriptRun } = await servedHome(
    'scheduled',
    dueJob('digest', { prompt, deliver: 'irc:#room' }),
    dueJob('elsewhere', { prompt: 'Tell Telegram.', deliver: 'telegram:1234' }),
    dueJob('on-failure', { prompt: 'Fail.', failure_deliver: 'telegram:1234' }),
    dueJob('watching', { prompt: 'Watch.', monitor_script: 'mark.sh' }),
    dueJob('fetching', { prompt: 'Watch.', monitor_url: 'http://pages.test/' }),
  );
  const { json } = await rig.cli(['gateway', '--home', home, ...SERVE, '--confirm', 'hermes:cron']);
  await hears('The digest.');
  const { json: stopped } = await rig.cli(['stop', json.session_id]);
  expect(stopped.gateway?.jobs.map(({ id, runs, skipped }) => [id, runs, skipped])).toEqual([
    ['script-job', 0, 'its script would run past the gate'],
    ['elsewhere', 0, 'it delivers to telegram, which needs telegram:write'],
    ['on-failure', 0, 'it delivers to telegram, which needs telegram:write'],
    ['watching', 0, 'its monitor would run past the gate'],
    ['fetching', 0, 'its monitor would run past the gate'],
    ['digest', 1, null],
  ]);
  expect(stopped.denied).toMatchObject([{ tool: 'write_file', reason: 'outside_workspace' }]);
  expect([hasScriptRun(), existsSync(outside)]).toEqual([false, false]);
  expect(rig.read('digest.md')).toBe('Written.');
});

test.each([
  ['default', 'north'],
  ['north', 'default'],
])('the gateway of %s neither serves %s nor fires its jobs', async (own, other) => {
  const root = `profiles-${own}`;
  async function profile(name: string) {
    const irc = await IrcServer.start();
    const prompt = model.on(`Job of ${name} under ${own}.`, say(`Answer of ${name}.`));
    const jobs = JSON.stringify({ jobs: [dueJob(name, { prompt, deliver: 'irc:#room' })] });
    const home = rig.home(
      name === 'default' ? root : `${root}/profiles/${name}`,
      { gateway: { multiplex_profiles: true } },
      { '.env': irc.variables, 'cron/jobs.json': jobs },
    );
    const stored = () => ['cron/jobs.json', 'config.yaml'].map((file) => readTree(home)[file]);
    return { irc, prompt, stored };
  }
  const [served, spared] = [await profile(own), await profile(other)];
  const before = spared.stored();
  const flags = ['--home', join(rig.user.root, root), '--profile', own, '--confirm', 'hermes:cron'];

  const { json } = await rig.cli(['gateway', ...SERVE, ...flags]);

  expect(json.status, json.message ?? '').toBe('running');
  await eventually(() => expect(served.irc.heard.join()).toContain(`Answer of ${own}.`));
  const { json: stopped } = await rig.cli(['stop', json.session_id]);
  expect(stopped.gateway?.jobs).toMatchObject([{ id: own, runs: 1 }]);
  expect([spared.irc.connections, model.requests(spared.prompt)]).toEqual([0, []]);
  expect(spared.stored()).toEqual(before);
});

test('with no gate, no gateway starts', async () => {
  const { irc, home, hasScriptRun } = await servedHome('ungated');
  const { json } = await rig.cli(['gateway', '--home', home, ...SERVE], {
    env: { HERMES_SAFE_MODE: '1' },
  });
  expect([json.reason, irc.connections, hasScriptRun()]).toEqual(['gate_not_loaded', 0, false]);
});
