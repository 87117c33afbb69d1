import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import {
  call,
  say,
  scratch,
  ScriptedModel,
  textOf,
  writeHermesHome,
  writeTree,
} from '../../src/index.ts';
import { RELEASE, SESSIONS, SURFACE, UpgradedUser } from './upgraded-user.ts';

const ALLOW = '--allow filesystem:read,hermes:launch,filesystem:write,shell:execute';
// The sessions name the folders of the user who stored them.
const HERE = '--cwd . --home ../home/.hermes';

async function upgraded() {
  const user = new UpgradedUser(scratch());
  const model = await ScriptedModel.start();
  onTestFinished(() => model.close());
  writeHermesHome(join(user.home, '.hermes'), model.url);
  await user.python('hermes', join(import.meta.dirname, 'store_conversations.py'), [
    join(RELEASE, 'conversations.json'),
  ]);
  const heard = (cue: string) => model.requests(cue)[0]?.messages.map(textOf).join('\n');
  return { user, model, heard };
}

function lostKeys(command: string, json: object): string[] {
  return SURFACE.host_documents[command]!.filter((key) => !(key in json));
}

test.each([
  ['run', 'The plan is written.'],
  ['job', 'Four beds.'],
  ['chat', 'Morning to you.'],
] as const)('a %s resumes, with its conversation', async (kind, earlier) => {
  const { user, model, heard } = await upgraded();
  const cue = model.on('cue-resume', say('Resumed.'));

  const { json } = await user.json(`ooo-hermes resume ${SESSIONS[kind]} ${cue} ${HERE} ${ALLOW}`);

  expect(json).toMatchObject({
    session_id: SESSIONS[kind],
    answer: 'Resumed.',
    launches: [{}, {}],
  });
  expect(heard(cue)).toContain(earlier);
  expect(lostKeys('ooo-hermes run', json)).toEqual([]);
});

test('an export resumes where its session is gone', async () => {
  const { user, model, heard } = await upgraded();
  rmSync(user.state, { recursive: true });
  const cue = model.on('cue-export', say('Resumed.'));

  const { json } = await user.json(`ooo-hermes resume ./session ${cue} --cwd . ${ALLOW}`);

  expect(json).toMatchObject({ session_id: SESSIONS.run, answer: 'Resumed.' });
  expect(heard(cue)).toContain('The plan is written.');
});

test('a gateway starts again', async () => {
  const { user } = await upgraded();
  // Its platform is not granted, so it ends by itself once Hermes has named it.
  writeTree(user.home, { '.hermes/.env': 'IRC_SERVER=127.0.0.1\nIRC_CHANNEL="#room"\n' });
  const grant = `${ALLOW},hermes:gateway --confirm hermes:gateway`;

  const { json } = await user.json(`ooo-hermes gateway ${SESSIONS.gateway} ${HERE} ${grant}`);

  expect(json).toMatchObject({
    session_id: SESSIONS.gateway,
    reason: 'no_platform',
    launches: [{}, {}],
  });
  expect(lostKeys('ooo-hermes gateway', json)).toEqual([]);
});

test.each([
  ['skill', 'Carry out the skill tally.'],
  ['jobs', 'Report the count.'],
])('the handoff "%s" runs', async (folder, prompt) => {
  const { user, model, heard } = await upgraded();
  const cue = model.on(prompt, call('terminal', { command: 'echo $((2 + 2)) beds' }), say('Done.'));

  const { json } = await user.json(`ooo-hermes run --from ${folder} ${ALLOW}`);

  expect(json).toMatchObject({ status: 'completed', answer: 'Done.', denied: [] });
  expect(heard(cue)).toContain('Count the beds');
  expect(model.toolResults(cue).join()).toContain('4 beds');
});

test('a preset still narrows', async () => {
  const { user, model } = await upgraded();
  const cue = model.on('cue-preset', call('terminal', { command: 'touch made' }), say('Done.'));

  const { json } = await user.json(`ooo-hermes run ${cue} --preset careful ${ALLOW}`);

  expect(json.answer).toBe('Done.');
  expect(model.requests(cue)[0]?.tools).toContain('write_file');
  expect(existsSync(join(user.project, 'made'))).toBe(false);
});

test('doctor, install and uninstall keep their JSON keys', async () => {
  const { user } = await upgraded();
  for (const line of ['ooo-hermes doctor', 'hermes-cron install', 'hermes-cron uninstall']) {
    const { code, json } = await user.json(line);
    expect([line, code, lostKeys(line, json)]).toEqual([line, 0, []]);
  }
});
