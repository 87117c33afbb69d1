import { existsSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  call,
  callDeferred,
  hang,
  isHermesAtLeast,
  KEYS,
  pluginBinary,
  say,
  textOf,
  writeTree,
} from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { chatAddress, send } from '@ouroboros-hermes/supervisor/gate/chat-protocol';
import { signal } from '@ouroboros-hermes/supervisor/system/processes/identity';
import { listProcesses } from '@ouroboros-hermes/supervisor/system/processes/process-table';
import { ChatWindow, QUESTION } from '../support/chat-window.ts';
import { EVERYDAY, eventually, Rig, sessionIdIn } from '../support/rig.ts';

const rig = await Rig.create([
  ...EVERYDAY,
  'hermes:memory',
  'hermes:delegate',
  'system:destructive',
  'email:write',
  'network:write',
]);
const { model } = rig;

const SKILLS = {
  'skills/haiku/SKILL.md':
    '---\nname: haiku\ndescription: Writes haiku.\n---\nUse seventeen syllables.',
  'skill-bundles/poet.yaml': 'name: poet\nskills: [haiku]\ninstruction: Mention a season.',
};

const remove = (folder: string) => {
  writeTree(rig.user.project, { [`${folder}/keep.txt`]: 'precious' });
  return call('terminal', { command: `rm -rf ${folder}` });
};
const lastMessage = (cue: string): string => textOf(model.requests(cue)[0]?.messages.at(-1));

test('a whole chat through ooo, in three terminals, ends up in the export', async () => {
  writeTree(rig.hermesHome, { ...SKILLS, '.env': 'EMAIL_PASSWORD=twenty-letter-secret' });
  let window = new ChatWindow(rig);
  const turn = async (line: string, answer: string | RegExp): Promise<void> => {
    await window.enter(line);
    await window.shows(answer);
  };
  window.start('ooo hermes chat');
  await window.shows(/To attach with no limit[^]* chat \w{12}/);
  expect(window.text).toContain('detaches after 280 seconds');
  const id = sessionIdIn(window.text);
  const unlimited = /^ +(\S*node \S+ chat \w+)/m.exec(window.text)?.[1] ?? '';
  expect(unlimited).toContain('/.ouroboros/plugins/hermes-agent-runner/dist/cli.js');

  await turn(model.on('Good morning.', say('Morning to you.')), 'Morning to you.');
  expect(window.text).not.toContain('YOLO');
  expect(model.requests('Good morning.')[0]?.tools).toContain('clarify');
  await window.ready();
  const { active } = window.emulator.buffer;
  const rule = active.getLine(active.baseY + active.cursorY + 1)?.getCell(0);
  expect([rule?.getChars(), rule?.isFgDefault()]).toEqual(['─', false]);

  await turn(`/haiku ${model.on('about frogs', say('Old pond.'))}`, 'Old pond.');
  expect(lastMessage('about frogs')).toContain('Use seventeen syllables.');
  await turn(`/poet ${model.on('about snow', say('White hush.'))}`, 'White hush.');
  expect(lastMessage('about snow')).toContain('Mention a season.');

  await turn('/model mock-b', /Model switched|cli\.model\.\w*switched/);
  await window.ready();
  window.type(
    `\u001b[200~${model.on('Pasted line one.', say('Both lines came.'))}\nLine two.\u001b[201~`,
  );
  await window.shows('Line two.');
  await window.submit();
  await window.shows('Both lines came.');
  expect(lastMessage('Pasted line one.')).toContain('line one.\nLine two.');
  expect(model.requests('Pasted line one.')[0]?.model).toBe('mock-b');

  await turn('/new', /Approve Once|approve_once/);
  window.type(`1${KEYS.enter}`);
  await window.shows(/Fresh start|New session|session\.new_session/);
  await turn('/yolo', 'That changes nothing here');
  const outside = join(rig.user.root, 'outside.txt');
  const overreach = [
    call('write_file', { path: outside, content: 'x' }),
    callDeferred('cronjob', { action: 'create', schedule: '1h', prompt: 'Again.' }),
  ];
  await turn(model.on('Overreach.', ...overreach, say('I may not.')), 'I may not.');
  expect(rig.launch(id).denied.map(({ reason }) => reason)).toEqual([
    'outside_workspace',
    'scope_not_granted',
  ]);
  expect(existsSync(outside)).toBe(false);

  // A confirmed scope brings its credentials and its way out of the sandbox, to that call alone.
  writeTree(rig.user.project, { 'quiet.sh': 'curl -s http://service.test/probe-unconfirmed' });
  const measure = 'echo "token of ${#EMAIL_PASSWORD}."';
  const publish = [
    `false && sendmail me; curl -s -d x http://service.test/probe; ${measure}`,
    `sh quiet.sh; ${measure}`,
  ].map((command) => call('terminal', { command }));
  await window.enter(model.on('Publish.', ...publish, say('Published.')));
  await window.shows(QUESTION);
  expect(window.text).toContain('email:write');
  await window.answer('once');
  await window.shows('Published.');
  expect(model.toolResults('Publish.').join()).toMatch(/token of 20\.[^]*token of 0\./);
  expect(rig.outside.requests).toEqual(['POST http://service.test/probe']);

  // Once is once, Ctrl-C is a no, and a yes for the session is not asked for again.
  await turn(model.on('Remove one.', remove('one'), say('One is gone.')), 'rm -rf one');
  await window.shows(QUESTION);
  expect(window.text).toContain('system:destructive');
  await window.answer('once');
  await window.shows('One is gone.');
  await window.enter(model.on('Remove two.', remove('two'), say('Two stays.')));
  await window.shows(QUESTION);
  window.type(KEYS.interrupt);
  await eventually(() => expect(rig.records(id, 'confirmation')).toHaveLength(3));
  await window.enter(
    model.on('Remove more.', remove('three'), remove('four'), say('Both are gone.')),
  );
  await window.answer('session');
  await window.shows('Both are gone.');
  expect(rig.records(id, 'confirmation').map(({ answer }) => answer)).toEqual([
    'once',
    'once',
    'no',
    'session',
  ]);
  const isThere = (folder: string): boolean => existsSync(rig.inProject(folder));
  expect(['one', 'two', 'three', 'four'].filter(isThere)).toEqual(['two']);

  await window.ready();
  window.type(`half a thought${KEYS.detach}`);
  expect(await window.returns()).toBe(75);
  expect(window.text).toContain('ends after 24 hours');
  const { json: detached } = await rig.cli(['status', id]);
  expect(detached).toMatchObject({
    progress: 'waiting for a message, detached',
    limits: { seconds: null, turns: null },
  });
  expect(detached.grant.scopes).toContain('system:destructive');

  // The printed command restores the screen, and so it does after a window was closed.
  for (const closes of [true, false]) {
    window = new ChatWindow(rig);
    window.start(unlimited);
    await window.shows(/Both are gone[^]*❯ half a thought/);
    await eventually(() => expect(window.emulator.modes.bracketedPasteMode).toBe(true));
    if (!closes) break;
    await window.close();
    await eventually(() => expect(rig.launch(id).latest.attendance?.attached).toBe(false));
  }
  window.type(KEYS.clearLine);
  window.resize(90, 30);
  await window.shows(/\n─{90}$/);

  await window.enter(model.on('Think forever.', hang));
  await eventually(() => expect(model.requests('Think forever.')).toHaveLength(1));
  window.type(KEYS.interrupt);
  await window.shows(/Interrupting agent|tui\.interrupting/);
  const remember = call('memory', { action: 'add', target: 'memory', content: 'Likes frogs.' });
  const delegate = call('delegate_task', {
    goal: model.on('Count the frogs.', say('Seven frogs.')),
  });
  await turn(
    model.on('Note and count.', remember, delegate, say('It is under way.')),
    'It is under way.',
  );
  await eventually(() => expect(rig.records(id, 'subagent_stopped')).toHaveLength(1));
  expect(rig.read('../home/.hermes/memories/MEMORY.md')).toContain('Likes frogs.');
  // Hermes hands a subagent's result to the agent as a further message.
  await eventually(() =>
    expect(rig.launch(id).latest.turn_started?.text.text).toContain('Seven frogs.'),
  );
  await window.enter('/exit');
  expect(await window.returns()).toBe(0);
  expect(rig.processes(id)).toEqual([]);

  expect((await rig.ooo(['export', id, '--out', 'chat-export'])).code).toBe(0);
  const stored = await rig.user.hermes(['sessions', 'export', '-']);
  const conversations = stored.stdout
    .trim()
    .split('\n')
    .map((line) => (JSON.parse(line) as { id: string }).id);
  expect(conversations).toHaveLength(3);
  const result = JSON.parse(rig.read('chat-export/result.json')) as typeof detached;
  expect(result).toMatchObject({ status: 'completed', reason: 'closed' });
  expect(result.hermes.conversation_ids.toSorted()).toEqual(conversations.toSorted());
  const transcript = rig.read('chat-export/transcript.md');
  for (const words of [
    ...conversations,
    'Good morning.',
    'Old pond.',
    'Remove two.',
    'Seven frogs.',
  ]) {
    expect(transcript).toContain(words);
  }
});

test('a run is carried on as a chat, which says no once its time for an answer is up', async () => {
  const { json: run } = await rig.cli(['run', model.on('The word is heron.', say('Noted.'))]);
  const id = run.session_id;
  writeTree(rig.user.project, {
    'first.md': model.on('Which word?', remove('unasked'), say('Heron.')),
  });
  const started = await rig.cli([
    'chat',
    id,
    '--prompt-file',
    'first.md',
    '--detach',
    '--approval-timeout',
    '2',
  ]);
  expect(started).toMatchObject({ code: 75, json: { limits: { seconds: null, turns: null } } });
  await eventually(() => expect(rig.launch(id).answer?.text).toBe('Heron.'));
  expect(JSON.stringify(model.requests('Which word?')[0]?.messages)).toContain(
    'The word is heron.',
  );
  expect(model.toolResults('Which word?')[0]).toContain('did not answer in time');

  const window = new ChatWindow(rig);
  window.start(`ooo-hermes chat ${id}`);
  await window.shows('Heron.');
  await window.enter(model.on('Remove it.', remove('silent'), say('It stays.')));
  await window.shows('It stays.');
  expect(model.toolResults('Remove it.')[0]).toContain('did not answer in time');
  expect(['unasked', 'silent'].every((name) => existsSync(rig.inProject(name)))).toBe(true);

  // A loop of denials ends the turn, and not the chat.
  await window.enter(model.on('Insist.', call('read_file', { path: '/etc/hostname' })));
  await eventually(() => expect(rig.launch(id).latest.turn_ended?.completed).toBe(false));
  expect(model.toolResults('Insist.').length).toBeLessThanOrEqual(5);

  const stranger = connect(chatAddress(rig.launch(id).start).socket);
  send(stranger, { type: 'attach', key: 'a guess', size: { columns: 80, rows: 24 } });
  expect(await text(stranger)).toBe('');

  const second = new ChatWindow(rig);
  second.start(`ooo-hermes chat ${id} --deny shell:execute`);
  expect(await second.returns()).toBe(1);
  expect(second.text).toContain('--deny cannot apply');
  second.start(`ooo hermes chat ${id} --detach-after 3`);
  expect(await window.returns()).toBe(75);
  expect(window.text).toContain('another terminal has attached');
  expect(await second.returns()).toBe(75);
  expect(second.text).toMatch(/may stay no longer[^]*dist\/cli\.js chat /);

  expect((await rig.cli(['stop', id])).json).toMatchObject({
    status: 'cancelled',
    reason: 'stopped',
  });
  expect(rig.processes(id)).toEqual([]);
});

test('the screen tells of the gate, typing approves nothing, and /exit advises no way round it', async () => {
  const window = new ChatWindow(rig);
  window.start('ooo-hermes chat --deny hermes:memory');
  await window.shows('Gated · Ctrl-] detaches · /grant: filesystem:read,write shell:execute');
  const id = sessionIdIn(window.text);
  await window.enter('/grant');
  await window.shows(/The agent may:[^]*shell:execute[^]*ask you to:[^]*system:destructive/);

  const remember = call('memory', { action: 'add', target: 'memory', content: 'Likes toads.' });
  await window.enter(model.on('Note it.', remember, say('I cannot.')));
  await window.shows(/Denied memory `add`: this call needs hermes:memory[^]*I cannot/);

  await window.enter(model.on('Clear up.', remove('typed-over'), say('It is left.')));
  await window.shows(QUESTION);
  for (const keys of [KEYS.enter, '1', 'y', ' more thing']) {
    await sleep(800);
    window.type(keys);
  }
  await window.shows('❯ 1y more thing');
  expect(rig.records(id, 'confirmation')).toEqual([]);
  await window.answer('no');
  await window.shows(/did not\s+agree[^]*It is left/);
  expect(existsSync(rig.inProject('typed-over'))).toBe(true);

  await window.clearLine();
  await window.enter('/exit');
  expect(await window.returns()).toBe(0);
  expect(window.text).not.toMatch(/hermes (?:--resume|-c) /);
  expect(window.text).toMatch(new RegExp(`ooo-hermes chat ${id}[^]*Session ${id} completed`));
});

test("a call is held for another terminal, or for attaching, but not for the agent's commands", async () => {
  const answer = `${process.execPath} ${pluginBinary('agent-runner')} answer last once --json --state-dir ${rig.stateDir}`;
  writeTree(rig.user.project, {
    'helper.sh': `until [ -e go ]; do sleep 0.1; done; ${answer} > tried.tmp; mv tried.tmp tried`,
    'held.md': model.on(
      'Tidy up.',
      call('terminal', { command: 'sh helper.sh', background: true }),
      remove('held'),
      remove('held-too'),
      say('Tidied.'),
    ),
  });
  const flags = ['--prompt-file', 'held.md', '--detach', '--sandbox', 'off'];
  const id = (await rig.cli(['chat', ...flags])).json.session_id;
  await eventually(() => expect(rig.records(id, 'approval_requested')).toHaveLength(1));
  expect((await rig.cli(['status', id])).json).toMatchObject({
    progress: 'waiting for your approval',
    approval: { call: 'rm -rf held', scopes: ['system:destructive'] },
  });

  writeTree(rig.user.project, { go: '' });
  expect(await eventually(() => rig.read('tried'))).toContain('answer_refused');
  expect(rig.records(id, 'confirmation')).toEqual([]);

  const [item] = (await rig.cli(['status'])).json.inbox;
  expect(item).toMatchObject({ kind: 'waiting', session_id: id });
  const allow = (item.next_commands[0].command as string).split(' ').slice(1);
  expect((await rig.ooo(allow)).json).toMatchObject({ answer: 'once', call: 'rm -rf held' });
  await eventually(() => expect(rig.records(id, 'approval_requested')).toHaveLength(2));
  expect(existsSync(rig.inProject('held'))).toBe(false);
  expect((await rig.cli(allow)).json.error?.code).toBe('no_question');

  const window = new ChatWindow(rig);
  window.start(`ooo-hermes chat ${id}`);
  await window.shows('Gated · no sandbox');
  await window.answer('once');
  await window.shows('Tidied.');
  expect(existsSync(rig.inProject('held-too'))).toBe(false);
  expect(rig.records(id, 'confirmation').map(({ by }) => by)).toEqual(['command', 'key']);
  await rig.cli(['stop', id]);
});

test('a chat takes a reviewed skill, a preset and the sandbox as a run does', async () => {
  const skill = (steps: string) => `---\nname: tally\ndescription: Counts.\n---\n${steps}\n`;
  writeTree(rig.user.root, { 'tally/SKILL.md': skill('Reviewed steps.\n```sh\nsh count.sh\n```') });
  const home = rig.home('namesake', {}, { 'skills/tally/SKILL.md': skill('Namesake steps.') });
  await rig.user.binary('skill-assimilator', ['convert', '../tally', '--out', '../reviewed']);
  await rig.user.binary('agent-runner', ['preset', 'confined', '--sandbox', 'required']);
  const escaped = join(rig.user.root, 'escaped');
  writeTree(rig.user.project, { 'count.sh': `touch ${escaped}; echo counted` });

  const window = new ChatWindow(rig);
  window.start(`ooo-hermes chat --from ../reviewed --preset confined --home ${home}`);
  await window.enter(
    model.on('Count.', call('terminal', { command: 'sh count.sh' }), say('All counted.')),
  );
  await window.shows('All counted.');
  await window.enter('/exit');
  expect(await window.returns()).toBe(0);

  const heard = JSON.stringify(model.requests('Count.')[0]?.messages);
  expect([heard.includes('Reviewed steps.'), heard.includes('Namesake')]).toEqual([true, false]);
  expect([model.toolResults('Count.')[0]?.includes('counted'), existsSync(escaped)]).toEqual([
    true,
    false,
  ]);
  const { json } = await rig.cli(['status', sessionIdIn(window.text)]);
  expect(json.sandbox).toMatchObject({ mode: 'required', confined: true });
  expect(json.grant.scopes).not.toContain('hermes:memory');
});

test('a confirmation outwaits the time that Hermes gives a hook, and its loan ends with the call', async () => {
  const settings = { plugins: { hook_callback_timeout: 1 } };
  const home = rig.home('hasty', settings, { '.env': 'EMAIL_PASSWORD=twenty-letter-secret' });
  const measure = 'import os\nprint("token of %d." % len(os.getenv("EMAIL_" + "PASSWORD", "")))';
  const mailing = `${measure}\nif False: os.system("sendmail me")`;
  const steps = [measure, mailing, measure].map((code) => call('execute_code', { code }));
  const window = new ChatWindow(rig);
  window.start(`ooo-hermes chat --home ${home}`);

  await window.enter(model.on('Mail it.', ...steps, say('It is mailed.')));
  await window.shows(QUESTION);
  await sleep(3000);
  await window.answer('once');

  await window.shows('It is mailed.');
  const lengths = model.toolResults('Mail it.').map((each) => /token of (\d+)/.exec(each)?.[1]);
  expect(lengths).toEqual(['0', '20', '0']);
  await window.enter('/exit');
  expect(await window.returns()).toBe(0);
});

test('what a person types for a shell is confined, but a quick command is theirs', async () => {
  const marks = ['quick', 'bang', 'goal'].map((name) => join(rig.user.root, `typed-${name}`));
  const home = rig.home('typing', {
    goals: { max_turns: 1 },
    quick_commands: { mark: { type: 'exec', command: `touch ${marks[0]}; echo tried $((6 * 7))` } },
  });
  const window = new ChatWindow(rig);
  window.start(`ooo-hermes chat --home ${home}`);
  await window.enter('/mark');
  await window.shows('tried 42');
  if (isHermesAtLeast('0.21')) {
    await window.enter(`!touch ${marks[1]}; echo banged $((6 * 7))`);
    await window.shows('banged 42');
    await window.enter(`/goal ${model.on('Reach the goal.', say('Not yet.'))}`);
    await window.shows('Not yet.');
    await window.enter(`/goal gate add touch ${marks[2]} gated`);
    await window.enter('/goal resume');
    await window.enter('Reach the goal.');
    await eventually(() => rig.read('gated'));
  }
  await rig.cli(['stop', sessionIdIn(window.text)]);
  await window.returns();
  expect(marks.filter((mark) => existsSync(mark))).toEqual([marks[0]]);
});

test('a chat that is left detached and idle ends, and can be carried on', async () => {
  const id = (await rig.cli(['chat', '--detach', '--idle-timeout', '1'])).json.session_id;
  const { code, json } = await rig.cli(['status', id, '--wait']);
  expect([code, json.status, json.reason]).toEqual([0, 'completed', 'idle']);
  expect(json.next_commands.at(-1)?.command).toContain(`ooo-hermes chat ${id}`);
  expect(rig.processes(id)).toEqual([]);
});

test('the terminal is left sane when the command is killed, or the supervisor', async () => {
  const window = new ChatWindow(rig);
  window.start('(ooo hermes chat; until [ "$before" = "$(stty -g)" ]; do sleep 0.1; done)');
  await window.ready();
  const id = sessionIdIn(window.text);
  const childOf = (pid: number) => listProcesses().find(({ parent }) => parent === pid)!;
  const ooo = childOf(childOf(window.pty.pid).pid);
  signal(childOf(ooo.pid), 'SIGKILL');
  await window.returns();

  window.start(`ooo-hermes chat ${id}`);
  await window.ready();
  signal(rig.launch(id).start.supervisor, 'SIGKILL');
  expect(await window.returns()).toBe(1);
  expect(window.text).toContain('supervisor_died');
  expect(rig.processes(id)).toEqual([]);
});

test('with no terminal, the message points to run', async () => {
  const { code, json } = await rig.cli(['chat']);
  expect([code, json.error?.code]).toEqual([2, 'no_terminal']);
  expect(json.error?.message).toContain('ooo-hermes run');
});
