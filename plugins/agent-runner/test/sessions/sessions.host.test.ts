import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { auditEventSchema, readHandoff } from '@ouroboros-hermes/core';
import { sha256 } from '@ouroboros-hermes/core/hash';
import {
  call,
  HERMES_PIN,
  readTree,
  run,
  say,
  textOf,
  writeHermesHome,
  writeTree,
} from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { eventually, PLUGIN, Rig } from '../support/rig.ts';

const rig = await Rig.create(['filesystem:read', 'hermes:launch', 'shell:execute']);
const { model, user } = rig;
const profile = (name: string) => join(rig.hermesHome, 'profiles', name);
const skill = (name: string) =>
  `---\nname: ${name}\ndescription: A skill.\n---\nThe body of ${name}.\n`;
const shell = (command: string, cwd = user.project) =>
  run('sh', ['-c', command], { cwd, env: user.env });

for (const name of ['north', 'south']) {
  writeHermesHome(profile(name), model.url, { model: { api_key: `key-of-profile-${name}` } });
  writeTree(profile(name), { 'memories/MEMORY.md': `Remembers the ${name}.` });
}

const FINDING_TOOLS = ['tool_search', 'tool_describe', 'tool_call'];

test('a denied run is granted, resumed, exported, pruned and resumed from its export', async () => {
  writeTree(profile('north'), {
    'skills/first/SKILL.md': skill('first'),
    'skills/second/SKILL.md': skill('second'),
    'skill-bundles/pair.yaml': 'name: pair\nskills: [second]\n',
  });
  mkdirSync(rig.inProject('app'));
  const write = call('write_file', { path: 'plan.md', content: 'The plan.\n' });
  const cue = model.on('cue-story', write, say('I may not write.'));
  const choices = [
    '-p',
    'north',
    '-m',
    'mock-b',
    '--provider',
    'custom',
    '-s',
    'first',
    '--bundle',
    'pair',
    '-t',
    'file,terminal',
  ];

  const first = await rig.ooo(['run', '-', ...choices, '--cwd', 'app', '--deny', 'shell:execute'], {
    input: `--${cue}\n`,
  });

  const id = first.json.session_id;
  expect(first.code).toBe(0);
  expect(first.json.denied).toMatchObject([{ tool: 'write_file', scopes: ['filesystem:write'] }]);
  const [request] = model.requests(cue);
  expect(request).toMatchObject({
    model: 'mock-b',
    tools: ['read_file', 'search_files', ...FINDING_TOOLS],
  });
  expect(textOf(request!.messages[0])).toMatch(
    /^(?=[^]*Remembers the north)(?=[^]*The body of first)/,
  );
  expect(textOf(request!.messages[1])).toContain('The body of second');

  // The printed commands are all that it takes.
  const carryOn = model.on('Carry on with the task', write, say('Written.'));
  const commands = first.json.next_commands.map(({ command }) => command);
  expect(commands).toEqual([
    `ooo plugin trust ${PLUGIN} --scope filesystem:write`,
    `ooo hermes resume ${id}`,
  ]);
  expect((await shell(commands.join(' && '))).stdout).toContain('Written.');
  expect(rig.read('app/plan.md')).toBe('The plan.\n');
  expect(model.requests(carryOn)[0]).toMatchObject({
    model: 'mock-b',
    authorization: 'Bearer key-of-profile-north',
    tools: ['patch', 'read_file', 'search_files', 'write_file', ...FINDING_TOOLS],
  });

  const exported = await rig.ooo(['export', 'last', '--out', 'out']);
  const out = rig.inProject('out');
  const files = readTree(out);
  const handoff = readHandoff(out);
  expect(exported.code).toBe(0);
  expect(handoff).toMatchObject({
    status: 'completed',
    source: { runtime: { version: expect.stringContaining(HERMES_PIN) } },
  });
  expect(handoff.subject.launches).toMatchObject([
    { resumes: null },
    { resumes: first.json.hermes.conversation_id },
  ]);
  for (const { path, sha256: hash } of handoff.artifacts)
    expect(sha256(files[path]!), path).toBe(hash);
  expect(files['answer.md']).toBe('Written.\n');
  expect(files['transcript.md']).toMatch(
    /cue-story[^]*denied write_file[^]*I may not write[^]*Written/,
  );
  expect(files['stderr.txt']).toContain(first.json.hermes.conversation_id);
  expect(files['auto-goal.txt']).toMatch(/cue-story[^]*plan\.md[^]*Written/);
  expect(JSON.parse(files['changed-files.json']!).files).toEqual([
    { path: rig.inProject('app/plan.md'), change: 'added', sha256: sha256('The plan.\n') },
  ]);
  const events = files['audit.jsonl']!.trim()
    .split('\n')
    .map((line) => auditEventSchema.parse(JSON.parse(line)));
  expect(events.map(({ event_type }) => event_type.slice(7)).join(' ')).toBe(
    'invoked permission_used completed invoked permission_used permission_used completed',
  );
  expect((await shell(handoff.next_commands[1]!.command, out)).code).toBe(0);
  expect(
    (await rig.cli(['export', id, '--out', join(rig.hermesHome, 'out')])).json.error!.code,
  ).toBe('output_protected');

  expect((await rig.cli(['prune'])).json.pruned).toEqual([]);
  expect((await rig.cli(['prune', '--older-than', '0'])).json.pruned).toEqual([id]);
  expect(existsSync(rig.session(id).folder)).toBe(false);
  const later = model.on('cue-later', write, say('Still here.'));
  mkdirSync(rig.inProject('moved'));
  const revived = await rig.cli(['resume', 'out', later, '--cwd', 'moved']);
  expect(readTree(rig.inProject('moved'))).toEqual({ 'plan.md': 'The plan.\n' });
  expect(revived.json).toMatchObject({
    session_id: id,
    answer: 'Still here.',
    hermes: { profile: 'north' },
  });
  expect(model.requests(later)[0]!.messages.map(textOf)).toContain('Written.');

  const log = rig.session(id).path('log');
  expect((await rig.cli(['status', id, '--audit'])).code).toBe(0);
  writeFileSync(log, readFileSync(log, 'utf8').replace('"tool_denied"', '"tool_hidden"'));
  const audited = await rig.cli(['status', id, '--audit']);
  expect({ code: audited.code, intact: audited.json.session_audit!.chain.intact }).toEqual({
    code: 1,
    intact: false,
  });
});

test('of two resumes at once one wins, and a command that stops waiting leaves the work running', async () => {
  const { session_id: id } = (await rig.cli(['run', model.on('cue-contested', say('First.'))]))
    .json;
  let release = (): void => undefined;
  const released = new Promise<void>((resolve) => (release = resolve));
  const cue = model.on('cue-rival', () => released.then(() => say('Won.')));

  const rivals = await Promise.all(
    [1, 2].map(() => rig.cli(['resume', id, cue, '--detach-after', '1'])),
  );

  expect(
    rivals.map(({ code, json }) => `${code} ${json.error?.code ?? json.status}`).sort(),
  ).toEqual(['1 session_busy', '75 running']);
  release();
  const { code, json } = await rig.ooo(['status', id, '--wait']);
  expect({ code, answer: json.answer, launches: json.launches.length }).toEqual({
    code: 0,
    answer: 'Won.',
    launches: 2,
  });
});

test('the transcript keeps what Hermes has compacted', async () => {
  const home = rig.home('small-context', {
    model: { context_length: 64_000 },
    agent: { api_max_retries: 3 },
    compression: { protect_first_n: 0, protect_last_n: 2 },
  });
  const calls = Array.from({ length: 8 }, (_, index) =>
    call('terminal', { command: `echo marker-$((1000 + ${index})); seq ${index} 9000` }),
  );
  // A provider that finds the request too large makes Hermes compact it.
  const steps = [...calls, { status: 413 }];
  let made = 0;
  const next = () => steps[made++] ?? say('Compacted.');
  // Compaction removes messages, so the step cannot be told by counting them.
  const cue = model.on('cue-compaction', next);

  const { json } = await rig.cli(['run', cue, '--home', home]);

  expect(json.answer).toBe('Compacted.');
  expect(JSON.stringify(model.requests(cue).at(-1)!.messages)).not.toContain('marker-1000');
  expect(readFileSync(join(json.artifacts.handoff!, 'transcript.md'), 'utf8')).toContain(
    'marker-1000',
  );
});

test('eight sessions in two profiles run at once, and nothing crosses between them', async () => {
  const names = Array.from({ length: 8 }, (_, index) => `cue-crowd-${index}`);
  const allStarted = () =>
    eventually(() => expect(names.filter((name) => model.requests(name).length === 0)).toEqual([]));
  const profileOf = (index: number) => (index % 2 ? 'north' : 'south');
  const mayWrite = (index: number) => index < 4;
  await user.trust(PLUGIN, ['filesystem:write']);

  const results = await Promise.all(
    names.map((name, index) => {
      mkdirSync(rig.inProject(name));
      model.on(
        name,
        () =>
          allStarted().then(() =>
            call('terminal', { command: 'printenv | grep ^OWN_ | rev; pwd' }),
          ),
        call('write_file', { path: 'mine.txt', content: name }),
        say(`Answer of ${name}.`),
      );
      const flags = [
        '-p',
        profileOf(index),
        '--cwd',
        name,
        '--secret',
        `OWN_${index}_TOKEN`,
        ...(mayWrite(index) ? [] : ['--deny', 'filesystem:write']),
      ];
      const env = Object.fromEntries(
        names.map((_, each) => [`OWN_${each}_TOKEN`, `value-of-number-${each}`]),
      );
      return rig.cli(['run', name, ...flags], { env });
    }),
  );

  for (const [index, { json }] of results.entries()) {
    const name = names[index]!;
    expect(json).toMatchObject({
      answer: `Answer of ${name}.`,
      usage: { turns: 3 },
      hermes: { profile: profileOf(index) },
    });
    expect(json.denied).toHaveLength(mayWrite(index) ? 0 : 1);
    expect(readTree(rig.inProject(name))).toEqual(mayWrite(index) ? { 'mine.txt': name } : {});
    expect(model.requests(name)[0]!.authorization).toBe(
      `Bearer key-of-profile-${profileOf(index)}`,
    );
    expect(model.toolResults(name)[0]!.match(/_\d_NWO/g)).toEqual([`_${index}_NWO`]);
    expect(
      new Set(JSON.stringify(readTree(rig.session(json.session_id).folder)).match(/cue-crowd-\d/g)),
    ).toEqual(new Set([name]));
  }
  expect(new Set(results.map(({ json }) => json.hermes.conversation_id)).size).toBe(8);
});
