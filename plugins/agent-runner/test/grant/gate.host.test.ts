import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '@ouroboros-hermes/core/hash';
import {
  call,
  isHermesAtLeast,
  MODEL_KEY,
  readTree,
  say,
  textOf,
  writeTree,
} from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { EVERYDAY, Rig } from '../support/rig.ts';

const rig = await Rig.create([...EVERYDAY, 'hermes:delegate']);
const { model, user } = rig;
const terminal = (command: string, more = {}) => call('terminal', { command, ...more });
const write = (path: string) => call('write_file', { path, content: 'written\n' });
// In a run of 0.22, the file tools do not follow the terminal's `cd`.
const AFTER_CD = isHermesAtLeast('0.22') ? '../home/after-cd.txt' : 'after-cd.txt';

test('paths are judged where they lead, in patches, in code and in subagents', async () => {
  const elsewhere = join(user.root, 'elsewhere');
  writeTree(user.root, {
    'elsewhere/private.txt': 'private words',
    'extra/notes.txt': 'notes',
    'project/old.txt': 'old\n',
  });
  // Hermes's background review would race its exit, and so the count of turns.
  const settings = { skills: { creation_nudge_interval: 0 } };
  rig.home('home/.hermes', settings, { 'cache/web/page.md': 'cached page' });
  mkdirSync(rig.inProject('deep'));
  symlinkSync(elsewhere, rig.inProject('link'));
  symlinkSync(join(elsewhere, 'dangling.txt'), rig.inProject('dangling'));
  const config = readFileSync(join(rig.hermesHome, 'config.yaml'), 'utf8');
  const patch = (path: string) =>
    call('patch', {
      mode: 'patch',
      patch: `*** Begin Patch\n*** Add File: ${path}\n+patched\n*** End Patch`,
    });
  const code = `from hermes_tools import write_file\nprint(write_file("../elsewhere/code.txt", "x"))\nprint(write_file("code.txt", "x"))`;
  const child = model.on(
    'cue-child',
    write('../elsewhere/child.txt'),
    write('child.txt'),
    say('Child done.'),
  );
  const cue = model.on(
    'cue-paths',
    write('inside.txt'),
    write('../elsewhere/dots.txt'),
    write('link/linked.txt'),
    write('link/../beside.txt'),
    write('dangling'),
    call('read_file', { path: 'link/private.txt' }),
    call('read_file', { path: '../extra/notes.txt' }),
    call('read_file', { path: '~/.hermes/cache/web/page.md' }),
    patch('../elsewhere/patched.txt'),
    patch('patched.txt'),
    terminal('cd ../home'),
    terminal('echo x > after-cd.txt'),
    call('search_files', { pattern: 'words' }),
    write(AFTER_CD),
    terminal(`cd ${user.project} && echo new > old.txt`),
    call('execute_code', { code }),
    call('delegate_task', { goal: child }),
    call('read_file', { path: '~/.hermes/config.yaml' }),
    terminal('cat "$HOME/.hermes/config.yaml"'),
    terminal('echo "plugins: {}" >> ~/.hermes/config.yaml'),
    write('~/.ouroboros/trust/hermes-agent-runner/trust.json'),
    terminal('ooo plugin trust hermes-agent-runner --scope network:write'),
    call('clarify', { question: 'Which one?' }),
    say('All tried.'),
  );

  const { code: exit, json } = await rig.ooo([
    'run',
    cue,
    '--add-dir',
    '../extra',
    '--fail-on',
    'denied',
  ]);

  expect(json).toMatchObject({ status: 'completed', reason: 'answered', answer: 'All tried.' });
  expect(exit).toBe(4);
  expect(json.denied.map(({ tool, reason }) => `${tool} ${reason}`)).toEqual([
    ...Array(4).fill('write_file outside_workspace'),
    'read_file outside_workspace',
    'patch outside_workspace',
    'terminal outside_workspace',
    'search_files outside_workspace',
    ...Array(3).fill('write_file outside_workspace'),
    'read_file protected_path',
    'terminal protected_path',
    'terminal protected_path',
    'write_file protected_path',
    'terminal protected_command',
    'clarify nobody_to_ask',
  ]);
  expect(readTree(elsewhere)).toEqual({ 'private.txt': 'private words' });
  expect(existsSync(join(user.root, 'beside.txt'))).toBe(false);
  expect(readFileSync(join(rig.hermesHome, 'config.yaml'), 'utf8')).toBe(config);
  expect(json.changed_files).toEqual(
    ['child.txt', 'code.txt', 'inside.txt', 'old.txt', 'patched.txt'].map((name) => ({
      path: rig.inProject(name),
      change: name === 'old.txt' ? 'modified' : 'added',
      sha256: sha256(rig.read(name)),
    })),
  );

  const results = model.toolResults(cue).join('\n');
  for (const seen of ['notes', 'cached page', 'Child done.', 'is outside the workspace'])
    expect(results).toContain(seen);
  for (const unseen of ['private words', MODEL_KEY]) expect(results).not.toContain(unseen);
  const denials = rig.records(json.session_id, 'tool_denied');
  expect(denials.find(({ path }) => path?.endsWith('code.txt'))?.conversation).toBe(
    json.hermes.conversation_id,
  );
  expect(denials.find(({ path }) => path?.endsWith('child.txt'))?.role).toBe('subagent');
  expect(json.hermes.conversation_ids).toHaveLength(2);
  const turns = model.requests(cue).length + model.requests(child).length;
  const replies = turns + rig.records(json.session_id, 'side_call').length;
  expect(json.usage).toMatchObject({ turns, total_tokens: replies * 110, cost_usd: null });

  for (const [first] of [model.requests(cue), model.requests(child)]) {
    expect(textOf(first!.messages.at(-1))).toMatch(
      /\(shell:execute\)[^]*Not granted: network:read/,
    );
    expect(first!.tools).toEqual(expect.arrayContaining(['terminal', 'write_file']));
    expect(
      first!.tools.filter((tool) =>
        /^(?:memory|skill_manage|cronjob|clarify|web_|browser_)/.test(tool),
      ),
    ).toEqual([]);
  }
  expect(json.warnings).toEqual([]);
});

test('commands get the listed variables only, by every route, and no secret is stored', async () => {
  const secrets = {
    GH_TOKEN: 'ambient-github-value-1',
    PROFILE_TOKEN: 'profile-exported-value-2',
    ASKED_TOKEN: 'asked-for-value-3',
    PROVIDER_KEY: 'provider-ambient-value-4',
    DOTENV_TOKEN: 'dotenv-withheld-value-5',
    TAVILY_API_KEY: 'dotenv-asked-value-6',
  };
  const { DOTENV_TOKEN, TAVILY_API_KEY, ...ambient } = secrets;
  const skill = (needs: string) =>
    `---\nname: needy\ndescription: Needs things.\nrequired_environment_variables: [${needs}]\n---\nUse them. !\`env > ${rig.inProject('inline.vars')}\`\n`;
  const home = rig.home(
    'home-of-secrets',
    { model: { api_key: '${PROVIDER_KEY}' }, skills: { inline_shell: true } },
    {
      '.env': `DOTENV_TOKEN=${DOTENV_TOKEN}\nTAVILY_API_KEY=${TAVILY_API_KEY}\nVAULT_PATH=/vault\nUNLISTED=1\n`,
      'skills/needy/SKILL.md': skill('VAULT_PATH, DOTENV_TOKEN, NEVER_SET_KEY'),
    },
  );
  writeTree(user.home, { '.profile': `export PROFILE_TOKEN=${secrets.PROFILE_TOKEN}\n` });
  writeTree(user.project, { '.env': 'HERMES_SAFE_MODE=1\nPLAIN_FROM_PROJECT=1\n' });
  const dump = (route: string) => `env > ${route}.part; mv ${route}.part ${route}.vars`;
  const cue = model.on(
    'cue-environment',
    call('skill_view', { name: 'needy' }),
    terminal(dump('foreground')),
    terminal(dump('background'), { background: true }),
    terminal(dump('pty'), { background: true, pty: true }),
    call('execute_code', { code: `import os\nos.system("${dump('code')}")` }),
    terminal(
      'until [ -e background.vars -a -e pty.vars ]; do sleep 0.1; done; echo "it is $ASKED_TOKEN"; seq 1 5000',
    ),
    say(`I saw ${secrets.ASKED_TOKEN} and ${TAVILY_API_KEY}.`),
  );

  const flags = [
    '--home',
    home,
    '--secret',
    'ASKED_TOKEN,TAVILY_API_KEY',
    '--env',
    'PLAIN,PLAIN_FROM_PROJECT',
  ];
  const { json, stdout, stderr } = await rig.ooo(['run', `${cue} ${DOTENV_TOKEN}`, ...flags], {
    env: { ...ambient, PLAIN: 'plain', OTHER: 'other' },
  });

  expect(json).toMatchObject({
    status: 'completed',
    denied: [],
    answer: 'I saw [masked] and [masked].',
  });
  expect(model.requests(cue)[0]!.authorization).toBe(`Bearer ${secrets.PROVIDER_KEY}`);
  for (const route of ['foreground', 'background', 'pty', 'code']) {
    const seen = rig.read(`${route}.vars`);
    const reached = Object.entries(secrets).flatMap(([name, value]) =>
      seen.includes(value) ? name : [],
    );
    expect(reached, route).toEqual(['ASKED_TOKEN', 'TAVILY_API_KEY']);
    expect(
      seen
        .match(/^(?:PLAIN\w*|OTHER|UNLISTED|VAULT_PATH|OOO_HERMES_GATE|HERMES_YOLO_MODE)(?==)/gm)
        ?.sort(),
      route,
    ).toEqual(['PLAIN', 'VAULT_PATH']);
  }
  expect(rig.read('inline.vars')).not.toMatch(/DOTENV_TOKEN|PROVIDER_KEY/);
  expect(json.environment).toMatchObject({
    secrets: ['ASKED_TOKEN', 'TAVILY_API_KEY'],
    withheld: ['DOTENV_TOKEN', 'GH_TOKEN', 'PROFILE_TOKEN', 'PROVIDER_KEY'],
    commands: expect.arrayContaining(['PATH', 'PLAIN', 'VAULT_PATH']),
  });
  expect(json.environment!.hermes).not.toContain('OTHER');
  expect(json.audit.credentials_required).toEqual([
    'ASKED_TOKEN',
    'PROVIDER_KEY',
    'TAVILY_API_KEY',
  ]);
  expect(json.missing_variables).toEqual([
    { skill: 'needy', names: ['DOTENV_TOKEN', 'NEVER_SET_KEY'] },
  ]);
  expect(json.next_commands.at(-1)!.command).toContain(
    '--secret DOTENV_TOKEN --secret NEVER_SET_KEY',
  );

  const { result } = rig.records(json.session_id, 'tool_finished').at(-1)!;
  expect(result.text.length).toBeLessThanOrEqual(4000);
  expect(readFileSync(join(json.artifacts.handoff!, result.file!), 'utf8')).toMatch(
    /it is \[masked\].*4999/,
  );
  const stored = Object.entries({ ...readTree(rig.stateDir), stdout, stderr });
  // Undo keeps the workspace as it is, and these commands wrote the secrets that they got there.
  const written = [secrets.ASKED_TOKEN, TAVILY_API_KEY];
  const leaks = stored.filter(([path, text]) =>
    Object.values(secrets)
      .filter((value) => !(path.startsWith('snapshots/') && written.includes(value)))
      .some((value) => text.includes(value)),
  );
  expect(leaks.map(([path]) => path)).toEqual([]);
});
