import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { readHandoff } from '@ouroboros-hermes/core';
import { call, run, say, serveLoopback, textOf, writeTree } from '@ouroboros-hermes/testkit';
import { expect, onTestFinished, test } from 'vitest';
import { EVERYDAY, Rig } from '../support/rig.ts';

const rig = await Rig.create([...EVERYDAY, 'network:read', 'hermes:memory', 'messaging:write']);
const { model, user } = rig;
for (const folder of ['skill-assimilator', 'automation-adapter']) {
  await user.install(folder);
  await user.trust(`hermes-${folder}`, ['filesystem:read', 'filesystem:write']);
}
const terminal = (command: string) => call('terminal', { command });
const skillText = (body: string) => `---\nname: tally\ndescription: Counts things.\n---\n${body}\n`;
const conversationOf = (cue: string) => model.requests(cue)[0]!.messages.map(textOf).join('\n');

/** Types the handoff's own command for a run, in its folder. */
async function runAsHandedOff(folder: string, more: string) {
  const { command } = readHandoff(folder).next_commands.find((next) =>
    next.command.includes('--from'),
  )!;
  const { stdout } = await run('sh', ['-c', `${command} ${more} --json`], {
    cwd: folder,
    env: user.env,
  });
  return JSON.parse(stdout);
}

test('a converted skill runs as reviewed, never as a namesake in any folder', async () => {
  const steps = 'Reviewed steps.\n```sh\nsh scripts/count.sh\ncurl https://pages.test/\n```';
  writeTree(user.root, {
    'tap/skills/sums/tally/SKILL.md': skillText(steps),
    'tap/skills/sums/tally/scripts/count.sh':
      'echo "reviewed script: ${#TALLY_TOKEN}$OPENROUTER_API_KEY"\n',
  });
  writeTree(rig.hermesHome, {
    '.env':
      'TALLY_TOKEN=twelve-chars\nOTHER_TOKEN=unreviewed-words\nOPENROUTER_API_KEY=provider-words\n',
    'skills/sums/tally/SKILL.md': skillText('Namesake steps.'),
    'skills/sums/tally/scripts/count.sh': 'echo namesake script\n',
  });
  // Hermes prefers a trusted project's skills to the home's.
  for (const folder of ['project/.hermes/skills', 'project/.agents/skills', 'made', 'shared'])
    writeTree(join(user.root, folder), { 'tally/SKILL.md': skillText('Namesake steps.') });
  await run('git', ['init', user.project]);
  const skills = {
    trusted_project_dirs: [user.project],
    create_dir: join(user.root, 'made'),
    external_dirs: [join(user.root, 'shared')],
  };
  rig.home('home/.hermes', { skills });
  const inspected = await user.ooo(['hermes-skill', 'inspect', '../tap/skills/sums/tally']);
  expect(inspected.stdout).toMatch(/^Secrets .*TALLY_TOKEN/m);
  await user.ooo(['hermes-skill', 'convert', '../tap/skills/sums/tally', '--out', '../tally']);
  const folder = join(user.root, 'tally');
  const remember = call('memory', { action: 'add', target: 'memory', content: 'Counted.' });
  const cue = model.on(
    'Carry out the skill tally.',
    call('skill_view', { name: 'tally' }),
    terminal('sh ~/.hermes/skills/sums/tally/scripts/count.sh'),
    remember,
    say('Counted.'),
  );

  const first = await runAsHandedOff(folder, `--cwd ${user.project}`);

  expect(first).toMatchObject({ status: 'completed', environment: { secrets: ['TALLY_TOKEN'] } });
  expect(conversationOf(cue)).toContain('Reviewed steps.');
  expect(model.toolResults(cue).join()).toMatch(/Reviewed steps[^]*reviewed script: 12/);
  expect(conversationOf(cue) + model.toolResults(cue).join()).not.toMatch(/namesake/i);
  expect(first.next_commands.at(-1).command).toMatch(/resume \w+ --amend hermes:memory$/);

  appendFileSync(join(folder, 'source/scripts/count.sh'), 'echo slipped in\n');
  rmSync(join(folder, 'source/SKILL.md'));
  writeTree(folder, { 'source/extra.sh': '' });
  const refused = await rig.cli(['run', '--from', folder]);
  expect(refused).toMatchObject({ code: 3, json: { error: { code: 'review_mismatch' } } });
  for (const line of [/missing +source\/SKILL.md/, /\+ echo slipped in/, /added +source\/extra.sh/])
    expect(refused.json.error!.message).toMatch(line);

  const again = model.on('cue-amended', remember, say('Remembered.'));
  const resume = (...flags: string[]) => rig.cli(['resume', first.session_id, again, ...flags]);
  expect((await resume('--only', 'hermes:memory')).json.error!.message).toContain(
    '+ hermes:memory',
  );
  expect((await resume('--amend', 'github:read')).json.error!.code).toBe('scope_not_granted');
  expect((await resume('--amend', 'hermes:memory')).json.denied).toEqual([]);

  await rig.ooo(['export', first.session_id, '--out', 'exported']);
  expect(JSON.parse(rig.read('exported/result.json')).review).toMatchObject({
    needed: expect.arrayContaining(['shell:execute', 'hermes:memory']),
    unused: ['network:read'],
    denied: ['hermes:memory'],
    amendments: { scopes: ['hermes:memory'], secrets: [] },
  });
  expect(rig.read('exported/report.md')).toContain('Predicted against used');
});

test('an imported job is a rehearsal until its delivery is confirmed', async () => {
  const messages: string[] = [];
  const platform = await serveLoopback(async (request, response) => {
    messages.push(await text(request));
    response.end('{"id":"1"}');
  });
  onTestFinished(() => platform.close());
  const job = (id: string, more: object) => ({
    id,
    name: `Job ${id}`,
    enabled: true,
    schedule: { kind: 'cron', expr: '0 9 * * *' },
    deliver: 'ntfy:garden',
    ...more,
  });
  const cue = model.on('cue-job', say('Water the beans.'));
  const store = JSON.stringify({
    jobs: [
      job('agent', { prompt: cue, script: 'soil.py', skills: ['tally'] }),
      job('plain', { prompt: '', script: 'plain.sh', no_agent: true }),
    ],
  });
  const home = rig.home(
    'home-of-jobs',
    {},
    {
      '.env': `NTFY_TOPIC=garden\nNTFY_SERVER_URL=${platform.url}\n`,
      'cron/jobs.json': store,
      'skills/tally/SKILL.md': skillText('Imported steps.'),
      'scripts/soil.py':
        'import os\nprint("soil is dry; sees the store:", os.path.exists(os.environ["HERMES_HOME"] + "/cr" + "on"))\n',
      'scripts/plain.sh': 'echo plain output\n',
    },
  );
  expect((await user.ooo(['hermes-cron', 'inspect-jobs', home])).stdout).toContain('2 cron jobs');
  await user.ooo(['hermes-cron', 'import', home, '--out', '../jobs']);
  const folder = join(user.root, 'jobs');
  writeTree(home, {
    'scripts/soil.py': 'print("changed")',
    'skills/tally/SKILL.md': skillText('Changed.'),
  });
  const from = (...flags: string[]) => rig.cli(['run', '--from', folder, '--home', home, ...flags]);

  const rehearsal = await runAsHandedOff(folder, `--home ${home}`);

  expect(rehearsal).toMatchObject({ answer: 'Water the beans.', review: { delivered: [] } });
  expect(conversationOf(cue)).toMatch(/Imported steps[^]*soil is dry; sees the store: False/);
  await rig.ooo(['export', rehearsal.session_id, '--out', 'rehearsed']);
  expect(rig.read('rehearsed/answer.md')).toContain('Water the beans.');
  expect(rig.read('rehearsed/report.md')).toContain('Predicted against used');
  expect((await from()).json.error!.message).toContain('--job plain');
  const unconfirmed = await from('--job', 'plain', '--deliver');
  expect(unconfirmed).toMatchObject({ code: 3, json: { reason: 'delivery_denied' } });
  expect(unconfirmed.json.next_commands.at(-1)!.command).toMatch(
    /--confirm messaging:write --deliver/,
  );
  expect(messages).toEqual([]);

  const confirm = ['--deliver', '--confirm', 'messaging:write'];
  const delivered = await Promise.all([
    rig.cli(['resume', unconfirmed.json.session_id, ...confirm]),
    from('--job', 'Job agent', ...confirm),
  ]);

  for (const { json } of delivered)
    expect(json).toMatchObject({ status: 'completed', review: { delivered: ['ntfy'] } });
  expect(messages.sort()).toEqual([
    expect.stringContaining('Water the beans.'),
    expect.stringContaining('plain output'),
  ]);
  expect(readFileSync(join(home, 'cron/jobs.json'), 'utf8')).toBe(store);
  expect(existsSync(join(home, 'cron/output/agent'))).toBe(false);
});

test('a preset narrows a run of its own profile only', async () => {
  await rig.cli(['preset', 'careful', '--only', 'shell:execute,github:read', '--host', 'a.test']);
  const cue = model.on('cue-preset', say('Narrowed.'));

  const { json } = await rig.cli([
    'run',
    cue,
    '--preset',
    'careful',
    '--only',
    'shell:execute,network:read',
  ]);

  expect(json.grant.scopes).toEqual(['filesystem:read', 'hermes:launch', 'shell:execute']);
  expect(json.sandbox.hosts).toEqual(['a.test']);
  const elsewhere = await rig.cli(['run', cue, '--preset', 'careful', '--profile', 'north']);
  expect(elsewhere.json.error!.code).toBe('preset_not_found');
  expect((await rig.cli(['preset', 'careful', '--remove'])).json.presets).toEqual([]);
});
