import { existsSync } from 'node:fs';
import { call, KEYS, say, writeTree } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { ChatWindow } from '../support/chat-window.ts';
import { EVERYDAY, Rig, sessionIdIn } from '../support/rig.ts';

const rig = await Rig.create([
  ...EVERYDAY,
  'system:destructive',
  'hermes:gateway',
  'messaging:write',
]);
const QUESTION = 'Confirm system:destructive and carry on?';

/** A task that deletes a folder, also when it is asked to carry on. */
function deleting(folder: string): string {
  writeTree(rig.user.project, { [`${folder}/notes.md`]: 'Only copy.' });
  const removal = call('terminal', { command: `rm -rf ${folder}` });
  rig.model.on('Carry on with the task', removal, say('It is gone.'));
  return rig.model.on(`clear-${folder}`, removal, say('I was not allowed.'));
}

test('a yes at the terminal confirms a scope, under the host too', async () => {
  const window = new ChatWindow(rig);
  window.start(`ooo hermes run ${deleting('drafts')} --fail-on denied`);
  await window.shows(QUESTION);
  expect(window.text).toContain('Denied: terminal rm -rf drafts');
  expect(existsSync(rig.inProject('drafts'))).toBe(true);
  window.type(`y${KEYS.enter}`);

  expect(await window.returns()).toBe(0);
  expect(window.text).toContain('It is gone.');
  expect(existsSync(rig.inProject('drafts'))).toBe(false);
  const launches = rig.records(sessionIdIn(window.text), 'launch_started');
  expect(launches.map(({ grant }) => grant.confirmed)).toEqual([[], ['system:destructive']]);
});

test.each([
  ['Enter', KEYS.enter],
  ['Ctrl-D', '\u0004'],
  ['silence', ''],
])('%s is a no, and a yes typed ahead is no answer', async (_name, keys) => {
  const window = new ChatWindow(rig);
  window.start(`ooo-hermes run ${deleting('letters')} --fail-on denied`);
  await window.shows('Session');
  window.type(`y${KEYS.enter}`);
  await window.shows(QUESTION);
  window.type(keys);

  expect(await window.returns()).toBe(4);
  expect(window.text).toContain('--confirm system:destructive');
  expect(existsSync(rig.inProject('letters'))).toBe(true);
});

test.each(['--json', '--deny system:destructive', '& wait $!'])(
  'with %s, nobody is asked',
  async (more) => {
    const window = new ChatWindow(rig);
    window.start(`ooo-hermes run ${deleting('photos')} --fail-on denied ${more}`);
    expect(await window.returns()).toBe(4);
    expect(window.text).not.toContain('[y/N]');
  },
);

test('a gateway asks for its own scope, and then for those of its platforms', async () => {
  const irc = 'IRC_SERVER=127.0.0.1\nIRC_PORT=1\nIRC_CHANNEL=#shed\nIRC_NICKNAME=bot\n';
  const window = new ChatWindow(rig);
  window.start(`ooo-hermes gateway --home ${rig.home('serving', {}, { '.env': irc })}`);
  await window.shows('Confirm hermes:gateway and start?');
  window.type(`yes${KEYS.enter}`);
  await window.shows('Confirm messaging:write and start?');
  window.type(`n${KEYS.enter}`);

  expect(await window.returns()).toBe(3);
  expect(window.text).toContain('no_platform');
});
