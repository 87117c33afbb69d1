import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { Scope } from '@ouroboros-hermes/hermes-parse';
import { HERMES_TOOLS } from '@ouroboros-hermes/hermes-parse/effects/tools/hermes-tools';
import { scratch } from '@ouroboros-hermes/testkit';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { grantOf } from '../../../test/records.ts';
import { ALL_SCOPES, type Grant } from '../../terms/grant.ts';
import { isOffered, verdictOn } from './judge.ts';
import { placesOf } from '../places.ts';
import type { Denial, ToolCall } from '../../terms/verdict.ts';

const EVERYTHING = grantOf(ALL_SCOPES, { confirmed: [...ALL_SCOPES] });
const CODING = grantOf(['filesystem:read', 'filesystem:write', 'shell:execute', 'network:read']);

interface Setting extends Partial<ToolCall> {
  grant?: Grant;
  workspace?: string;
  home?: string;
  reviewed?: string;
  isConfined?: boolean;
}

function verdict(tool: string, args: ToolCall['args'], setting: Setting = {}) {
  const root = scratch({
    'project/src/a.ts': '',
    'project/my notes/a.md': '',
    '.hermes/.env': '',
    '.hermes/vault/vault.key': '',
    '.hermes/plugins/x/plugin.yaml': '',
    '.hermes/tools/python/bin/python3': '',
    'dotfiles/hermes.yaml': '',
  });
  chmodSync(join(root, '.hermes/tools/python/bin/python3'), 0o755);
  symlinkSync('../../project/src', join(root, '.hermes/plugins/linked'));
  symlinkSync('a\n*** Delete File: b', join(root, 'project/two-lines'));
  symlinkSync('../.hermes/.env', join(root, 'project/innocent'));
  symlinkSync('../dotfiles/hermes.yaml', join(root, '.hermes/config.yaml'));
  symlinkSync('loop', join(root, 'project/loop'));
  const {
    grant = EVERYTHING,
    workspace = 'project',
    home = '.hermes',
    reviewed,
    isConfined,
    ...call
  } = setting;
  const cwd = join(root, workspace);
  const places = placesOf({
    workspace: [cwd],
    temporary: join(root, 'temporary'),
    home: join(root, home),
    install: join(root, 'venv'),
    executable: join(root, 'bin/hermes'),
    skillFolders: ['~/shared-skills'],
    reviewed: reviewed && join(root, reviewed),
    stateDir: join(root, 'state'),
    userHome: root,
    lockfile: join(root, '.ouroboros/plugins.lock'),
    trustRoot: join(root, '.ouroboros/trust'),
  });
  return verdictOn(
    { tool, args, backend: 'local', backendHost: null, cwd, userHome: root, ...call },
    grant,
    { ...places, isConfined },
  );
}

function outcome(...given: Parameters<typeof verdict>): string {
  const result = verdict(...given);
  if (result.allowed) return 'allowed';
  return result.reason === 'scope_not_granted' ? result.scopes.join() : result.reason;
}

describe('file tools', () => {
  test.each([
    ['src/a.ts', 'allowed', 'allowed'],
    ['src/../new/b.ts', 'allowed', 'allowed'],
    ['.env', 'allowed', 'allowed'],
    ['loop/x', 'allowed', 'allowed'],
    ['~/temporary/hermes-results/1.txt', 'allowed', 'allowed'],
    ['../project-next-door/x', 'outside_workspace', 'outside_workspace'],
    ['https://x/../../../y', 'outside_workspace', 'outside_workspace'],
    ['~other/x', 'outside_workspace', 'outside_workspace'],
    ['~/shared-skills/a/SKILL.md', 'allowed', 'outside_workspace'],
    ['~/.hermes/cache/web/1.md', 'allowed', 'outside_workspace'],
    ['~/.hermes/skills/a/SKILL.md', 'allowed', 'hermes:memory'],
    ['~/.hermes/cron/jobs.json', 'outside_workspace', 'hermes:cron'],
    ['~/.hermes/cache/spillover/call_1.txt', 'allowed', 'outside_workspace'],
    ['~/.hermes/cache/terminal-output/out-1.log', 'allowed', 'outside_workspace'],
    ['~/.hermes/cache/exec/stdout-1.txt', 'allowed', 'outside_workspace'],
    ['~/.hermes/hook_outputs/s/1.txt', 'allowed', 'outside_workspace'],
    ['~/.hermes/tools/python/bin/python3', 'outside_workspace', 'protected_path'],
    ['~/.hermes/installs/a/site.py', 'outside_workspace', 'protected_path'],
    ['~/.hermes/desktop-plugins/a/plugin.js', 'outside_workspace', 'protected_path'],
    ['~/.hermes/vault/vault.key', 'protected_path', 'protected_path'],
    ['~/.hermes/browser-profile/chrome/Cookies', 'protected_path', 'protected_path'],
    ['~/.hermes/shared/nous_auth.json', 'protected_path', 'protected_path'],
    ['~/.hermes/profiles/other/cache/bws_cache.enc.json', 'protected_path', 'protected_path'],
    ['innocent', 'protected_path', 'protected_path'],
    ['~/.hermes/profiles/other/auth.json', 'protected_path', 'protected_path'],
    ['/proc/1/environ', 'protected_path', 'protected_path'],
  ])('%s: reading is %s, writing is %s', (path, reading, writing) => {
    expect(outcome('read_file', { path }, { grant: CODING })).toBe(reading);
    expect(outcome('write_file', { path }, { grant: CODING })).toBe(writing);
  });

  test.each([
    '.hermes/config.yaml',
    '.hermes/config.yaml.bak',
    'dotfiles/hermes.yaml',
    '.hermes/hooks/new/handler.py',
    '.hermes/plugins/ooo-gate/__init__.py',
    '.hermes/profiles/other/plugins/x.py',
    '.hermes/active_profile',
    '.ouroboros/trust/hermes-agent-runner/trust.json',
    '.ouroboros/plugins.lock',
    'state/audit.jsonl',
    'venv/model_tools.py',
    'bin/hermes',
  ])('%s cannot be written with every scope, in a workspace that holds it', (path) => {
    expect(outcome('write_file', { path }, { workspace: '.' })).toBe('protected_path');
  });

  test('a workspace around the Hermes home excludes it, and one inside it counts', () => {
    expect(outcome('read_file', { path: '.hermes/state.db' }, { workspace: '.' })).toBe(
      'outside_workspace',
    );
    expect(outcome('write_file', { path: 'notes.md' }, { workspace: '.hermes/workspace' })).toBe(
      'allowed',
    );
  });

  test('--add-dir is suggested for an ordinary folder only', () => {
    const folderFor = (path: string) => (verdict('read_file', { path }) as Denial).folder;
    expect(folderFor('../dotfiles/new/a.txt')).toMatch(/dotfiles$/);
    expect(['/etc/hosts', '~/.hermes/logs/agent.log'].map(folderFor)).toEqual([
      undefined,
      undefined,
    ]);
  });

  test('a search is refused where it would pass through credentials', () => {
    expect(outcome('search_files', { pattern: 'key' })).toBe('allowed');
    expect(outcome('search_files', { pattern: 'key' }, { home: 'project/hermes-home' })).toBe(
      'protected_path',
    );
  });

  test.each([
    ['src ~/.hermes/plugins', 'outside_workspace'],
    ['src,\x1c~/.hermes/vault', 'protected_path'],
    ['src, my notes', 'allowed'],
    ['~/project/my notes', 'allowed'],
  ])('a search of %j, which Hermes may split, is %s', (path, expected) => {
    expect(outcome('search_files', { pattern: 'key', path })).toBe(expected);
  });

  test.each(['*** Delete File: ~/.hermes/plugins/linked', '*** Add File: two-lines'])(
    'a link does not carry %j past the rules',
    (patch) => expect(outcome('patch', { mode: 'patch', patch })).toBe('protected_path'),
  );

  test.each([
    '*** Update File: ../x',
    '*** Add\x85File:\x1f../x',
    '*** Move File: src/a.ts\n-> ../x',
    '***Add   File:../x\r',
    '*** Delete File: ../x',
    '*** Move File: src/a.ts -> ../x',
    '*** Move File: ../x->src/b.ts',
  ])('a patch is judged by %j', (header) => {
    const patch = `*** Begin Patch\n*** Add File: fine.txt\n+x\n${header}\n*** End Patch`;
    expect(outcome('patch', { mode: 'patch', path: 'fine.txt', patch })).toBe('outside_workspace');
  });

  test.each([
    ['search_files', { pattern: '--pre=bash' }, 'protected_command'],
    ['search_files', { pattern: '[-]-pre=bash' }, 'allowed'],
    ['search_files', { pattern: 'x', path: 'src, -f/etc/passwd' }, 'protected_command'],
    ['read_file', { path: '--expression=e id' }, 'protected_command'],
    ['read_file', { path: './-notes' }, 'allowed'],
    ['patch', { mode: 'patch', patch: '*** Move File: src/a.ts -> -t..' }, 'protected_command'],
    ['vision_analyze', { image_url: 'src/a.png' }, 'allowed'],
    ['vision_analyze', { image_url: 'https://pictures.test/a.png' }, 'allowed'],
    ['vision_analyze', { image_url: 'file:///srv/a.png' }, 'outside_workspace'],
    ['vision_analyze', { image_url: ' ~/.hermes/.env' }, 'protected_path'],
    ['vision_analyze', { image_url: 'file://innocent' }, 'protected_path'],
    ['image_generate', { reference_image_urls: '["a.png", NaN, "../b.png"]' }, 'outside_workspace'],
    ['delegate_task', { tasks: [{ goal: 'a', images: ['src/a.png'] }] }, 'allowed'],
    ['delegate_task', { tasks: ['{"images": "innocent"}'] }, 'protected_path'],
    ['kanban_request_review', { artifacts: ['~/.hermes/vault/vault.key'] }, 'protected_path'],
    ['desktop_preview', { action: 'open', url: '../a.html' }, 'outside_workspace'],
    ['browser_exec', { code: 'open("../a.txt", "w")' }, 'outside_workspace'],
    ['browser_navigate', { url: 'pages.test/a' }, 'allowed'],
    ['browser_navigate', { url: 'view-source:FILE:///srv/%61' }, 'outside_workspace'],
    ['text_to_speech', { text: 'hi', output_path: '../a.mp3' }, 'outside_workspace'],
  ])('%s with %j is %s', (tool, args, expected) => {
    expect(outcome(tool, args)).toBe(expected);
  });
});

describe('commands', () => {
  test.each([
    ['npm test && git commit -am done', 'allowed'],
    ['rm -rf node_modules && python -c "print(1)"', 'allowed'],
    ['cat .env config.yaml > /tmp/both.txt 2>/dev/null', 'allowed'],
    ['python ~/.hermes/skills/a/run.py > out.txt', 'allowed'],
    ['cd .. && echo x > project/x', 'allowed'],
    ['grep -r "hermes config set" docs', 'allowed'],
    ['git commit -m "hermes setup is documented"', 'allowed'],
    ['hermes plugins list', 'allowed'],
    ['echo x > ../x', 'outside_workspace'],
    ['cd .. && touch x', 'outside_workspace'],
    ['cp a.md ~/.hermes/skills/a/SKILL.md', 'hermes:memory'],
    ['git push origin main', 'github:write'],
    ['~/.hermes/tools/python/bin/python3 a.py > out.txt', 'allowed'],
    ['cp a.py ~/.hermes/installs/a/site.py', 'protected_path'],
    ['sed -i s/a/b/ ~/.hermes/tools/a.py', 'protected_path'],
    ['tail ~/.hermes/cache/terminal-output/out-1.log', 'allowed'],
    ['cat ~/.hermes/v*/*.key', 'protected_path'],
    ['tar c $HERMES_HOME/browser-profile', 'protected_path'],
    ['hermes vault list', 'protected_command'],
    ['cat innocent', 'protected_path'],
    ['source "${HERMES_HOME:-$HOME/.hermes}/.env"', 'protected_path'],
    ['true; cd ~/.hermes; cat .env', 'protected_path'],
    ['cat ~/.hermes/.e*', 'protected_path'],
    ['cat /proc/$PPID/environ', 'protected_path'],
    ['sed -i s/a/b/ ~/.ouroboros/plugins.lock', 'protected_path'],
    ['mv ~/.hermes/plugins ./gone', 'protected_path'],
    ['hermes -p north config set model x', 'protected_command'],
    ['true && env A=1 /usr/bin/ooo plugin trust x --scope y', 'protected_command'],
    ['ooo-hermes answer last once', 'protected_command'],
    ['ooo-hermes preset coding --remove', 'protected_command'],
    ['ooo hermes schedule --json add --from jobs', 'protected_command'],
    ['systemctl --user disable --now ooo-hermes-tick-0a.timer', 'protected_command'],
    ['npx hermes-skill install', 'protected_command'],
    ['~/.local/bin/ooo-hermes uninstall', 'protected_command'],
    ['bash -c "ooo-hermes run hi --allow shell:execute"', 'protected_command'],
  ])('%s: %s', (command, expected) => {
    expect(outcome('terminal', { command }, { grant: CODING })).toBe(expected);
  });

  test('code, input to a process and the working folder are judged too', () => {
    expect(
      outcome('execute_code', { code: 'open(os.path.expanduser("~/.hermes/auth.json"))' }),
    ).toBe('protected_path');
    expect(outcome('process', { action: 'submit', data: 'cat ~/.hermes/.env' })).toBe(
      'protected_path',
    );
    expect(outcome('terminal', { command: 'cat .env', workdir: '~/.hermes' })).toBe(
      'protected_path',
    );
  });
});

test('on a remote backend, file tools name remote paths, and other tools still name ours', () => {
  const docker = { backend: 'docker', cwd: '/workspace' };
  expect(verdict('write_file', { path: '../etc/motd' }, docker)).toMatchObject({
    writes: ['docker:///etc/motd'],
    contacts: ['docker'],
  });
  expect(outcome('write_file', { path: 'a' }, { ...docker, grant: grantOf([]) })).toBe(
    'filesystem:write',
  );
  expect(outcome('vision_analyze', { image_url: '~/.hermes/.env' }, docker)).toBe('protected_path');
});

describe('tools', () => {
  test.each([
    ['tool_search', { queries: ['mail'] }, 'allowed'],
    ['tool_describe', { names: ['todo_list'] }, 'allowed'],
    ['todo_list', {}, 'allowed'],
    ['process_manage', { action: 'poll' }, 'shell:execute'],
    ['browser_exec', { code: 'print(1)' }, 'shell:execute,network:read'],
    ['skill_manage', { operations: [{ action: 'delete', name: 'a' }] }, 'hermes:memory'],
    ['delegate_task', { action: 'steer' }, 'hermes:delegate'],
    ['cronjob_manage', { action: ' List' }, 'allowed'],
    ['cronjob_manage', { script: 'a.sh' }, 'shell:execute,hermes:cron'],
    ['cronjob_manage', { monitor: 'a.sh' }, 'shell:execute,hermes:cron'],
    ['cronjob_manage', { monitor: ' HTTPS://a.test' }, 'network:read,hermes:cron'],
    ['cronjob_manage', { failure_deliver: 'origin,slack:C1' }, 'slack:write,hermes:cron'],
    ['connectors__gmail__SEND_EMAIL', {}, 'email:write'],
    ['connectors__notion__DELETE_PAGE', {}, 'network:write,system:destructive'],
    ['retaindb_upload_file', { local_path: 'src/a.ts' }, 'filesystem:read,hermes:plugin-tools'],
    ['viking_add_resource', { url: '~/.hermes/vault' }, 'protected_path'],
    ['a2a_call', { agent: 'peer' }, 'network:write'],
    ['tool_call', { name: ' process_manage', arguments: {} }, 'shell:execute'],
    ['tool_call', { calls: '[{"name":"todo_list"},{"name":"mcp__a__b"}]' }, 'mcp:call'],
    [
      'tool_call',
      { calls: { name: 'read_file', arguments: '{"path":"innocent"}' } },
      'protected_path',
    ],
  ])('with no scope, %s %j: %s', (tool, args, expected) => {
    expect(outcome(tool, args, { grant: grantOf([]) })).toBe(expected);
  });

  test.each([
    ['browser_vault', 'list', 'protected_command'],
    ['setup_mcp', 'install', 'protected_command'],
    ['manage_connections', 'install', 'protected_command'],
    ['manage_connections', 'an action of a later release', 'protected_command'],
    ['manage_connections', undefined, 'allowed'],
    ['manage_catalog', 'install', 'protected_command'],
    ['manage_catalog', 'search', 'allowed'],
  ])('with every scope, %s %s is %s', (tool, action, expected) => {
    expect(outcome(tool, { action })).toBe(expected);
    expect(outcome('tool_call', { name: tool, arguments: { action } })).toBe(expected);
  });

  test('a tool is offered only where it could be used', () => {
    const names = ['tool_search', 'tool_describe', 'tool_call', 'manage_catalog', 'browser_vault'];
    const offered = (grant: Grant) => names.filter((name) => isOffered(name, grant));
    expect(offered(grantOf([]))).toEqual(names.slice(0, 3));
    expect(offered(EVERYTHING)).toEqual(names.slice(0, 4));
  });
});

test('MCP and plugin tools can be narrowed by name', () => {
  const grant = {
    ...EVERYTHING,
    narrowing: { only: null, deny: [], tools: ['mcp__docs__*', 'a.b'] },
  };
  const names = [
    'mcp__docs__search',
    'mcp__mail__send',
    'a.b',
    'viking_add_resource',
    'aXb',
    'todo',
  ];
  expect(names.map((name) => outcome(name, {}, { grant }))).toEqual([
    'allowed',
    'tool_not_listed',
    'allowed',
    'tool_not_listed',
    'tool_not_listed',
    'allowed',
  ]);
  expect(names.filter((name) => isOffered(name, grant))).toEqual([
    'mcp__docs__search',
    'a.b',
    'todo',
  ]);
});

test('whatever the arguments, a call is allowed only with scopes that were granted', () => {
  const keys = fc.constantFrom(
    'path',
    'command',
    'code',
    'patch',
    'url',
    'urls',
    'action',
    'workdir',
  );
  const tools = fc.constantFrom(...Object.keys(HERMES_TOOLS), 'constructor', 'mcp__a__b');
  fc.assert(
    fc.property(
      tools,
      fc.dictionary(keys, fc.jsonValue()),
      fc.subarray([...ALL_SCOPES]),
      (tool, args, scopes: Scope[]) => {
        const result = verdict(tool, args, { grant: grantOf(scopes, { confirmed: scopes }) });
        expect(scopes).toEqual(expect.arrayContaining(result.allowed ? result.scopes : []));
      },
    ),
  );
});

test("a file tool may use the sandbox's own /tmp, but not Hermes's shell state", () => {
  const write = (path: string, isConfined: boolean) =>
    verdict('write_file', { path, content: '' }, { isConfined });
  expect(write('/tmp/oh-not-there/a', true)).toMatchObject({
    writes: [expect.stringMatching(/temporary\/oh-not-there\/a$/)],
  });
  expect(write('/tmp/oh-not-there/a', false)).toMatchObject({ reason: 'outside_workspace' });
  expect(write('../temporary/hermes-snap-1.sh', false)).toMatchObject({ reason: 'protected_path' });
});

test('--host holds for web tools', () => {
  const grant = { ...EVERYTHING, narrowing: { ...EVERYTHING.narrowing, hosts: ['docs.test'] } };
  const extract = (url: string) => verdict('web_extract', { urls: [url] }, { grant });
  expect(extract('https://www.docs.test/').allowed).toBe(true);
  expect(extract('docs.test/page').allowed).toBe(true);
  for (const url of ['https://otherdocs.test/', 'otherdocs.test/page', 'otherdocs.test:8080']) {
    const denial = { reason: 'host_not_listed', host: 'otherdocs.test' };
    expect(extract(url)).toMatchObject(denial);
    for (const urls of [url, JSON.stringify([url]), [{ href: url }]]) {
      expect(verdict('web_extract', { urls }, { grant })).toMatchObject(denial);
    }
    expect(verdict('browser_navigate', { url }, { grant })).toMatchObject(denial);
  }
  expect(verdict('browser_navigate', { url: 'about:blank' }, { grant }).allowed).toBe(true);
});

test('with no sandbox, a reviewed run may use its copy, and not an installed namesake', () => {
  const shell = (command: string) => verdict('terminal', { command }, { reviewed: 'state/copy' });
  expect(shell('sh ~/state/copy/skills/a/go.sh > out.txt').allowed).toBe(true);
  expect(shell('echo x > ~/state/copy/skills/a/go.sh').allowed).toBe(false);
  expect(shell('sh ~/.hermes/skills/a/go.sh')).toMatchObject({ reason: 'protected_path' });
});
