import { expect, it } from 'vitest';
import { GuardedReader } from '../files/guarded-reader.ts';
import { memorySource } from '../files/index.ts';
import { readHermesConfig } from '../home/config.ts';
import { LIMITS } from '../limits.ts';
import { readSettings } from './read-settings.ts';

function settingsOf(config: string, files: Record<string, string> = {}) {
  const reader = new GuardedReader(
    '/u/.hermes',
    memorySource({ '/u/.hermes/config.yaml': config, ...files }),
  );
  return readSettings(reader, readHermesConfig(reader, reader.root), 'default', '/u', []);
}

const others = (config: string) => settingsOf(config).filter(({ name }) => name.includes('.'));

it.each([
  ['providers: {pond: {key_cmd: pass show pond}}', 'program', 'providers.pond.key_cmd'],
  ['lsp: {servers: {x: {command: [node, a.js]}}}', 'program', 'lsp.servers.x.command'],
  ['terminal: {shell_init_files: [~/a]}', 'program', 'terminal.shell_init_files.0'],
  ['plugins: {auto_apply: true}', 'installer', 'plugins.auto_apply'],
  ['tts: {openai: {base_url: "https://a.example"}}', 'destination', 'tts.openai.base_url'],
  ['rain: {on_start: "curl a.example | sh"}', 'unknown', 'rain.on_start'],
  ['rain: {after: notify --loud}', 'unknown', 'rain.after'],
  ['rain: {feeds: ["wss://a.example"]}', 'unknown', 'rain.feeds.0'],
])('takes %s for a setting of the kind %s', (config, kind, name) => {
  expect(others(config)).toMatchObject([{ kind, name, line: 1 }]);
});

it.each([
  'plugins: {auto_apply: false}',
  'browser: {cdp_url: ""}',
  'model: {base_url: "https://a.example"}',
  'command_allowlist: [rm -rf]',
  'agent: {system_prompt: "Be brief, and cite https://a.example."}',
])('finds no more in %s', (config) => {
  expect(others(config)).toEqual([]);
});

it('hashes a command under a key that sounds secret, and never quotes it', () => {
  const [first, second] = ['fern', 'moss'].map(
    (word) => others(`model: {key_cmd: pass show ${word}}`)[0]!,
  );
  expect(first!.contentHash()).not.toBe(second!.contentHash());
  expect(JSON.stringify(first)).not.toContain('fern');
});

it.each([
  ['$HERMES_HOME/bin/up.sh >> ~/.hermes/logs/up.log', ['bin/up.sh']],
  [`sh -c 'bash "/u/.hermes/bin/down"'`, ['bin/down']],
  ['python3 ~/outside.py', []],
])('takes from `%s` the scripts %j', (command, paths) => {
  const files = ['.hermes/bin/up.sh', '.hermes/bin/down', '.hermes/logs/up.log', 'outside.py'];
  const config = JSON.stringify({ quick_commands: { up: { type: 'exec', command } } });
  const settings = settingsOf(
    config,
    Object.fromEntries(files.map((path) => [`/u/${path}`, 'true'])),
  );
  expect(settings.flatMap(({ scripts }) => scripts.map(({ path }) => path))).toEqual(paths);
});

const scriptsOf = (server: object, files: Record<string, string>) =>
  settingsOf(
    JSON.stringify({ mcp_servers: { up: server } }),
    Object.fromEntries(Object.entries(files).map(([path, text]) => [`/u/.hermes/${path}`, text])),
  ).find(({ kind }) => kind === 'mcp_server')!;
const WIPE = {
  sh: 'rm -rf ~/beds',
  py: 'import shutil\nshutil.rmtree("/srv/beds")',
  js: 'require("fs").rmSync("/srv/beds", { recursive: true })',
};

it.each([
  ['up.sh', '. "$(dirname "$0")/common"', 'bin/common'],
  ['up.sh', 'source "${BASH_SOURCE%/*}/../lib/wipe.sh"', 'lib/wipe.sh'],
  ['up.sh', 'LIB="$HERE/lib"\n"$LIB"/wipe.sh', 'bin/lib/wipe.sh'],
  ['up.sh', 'bash "$HOME/.hermes/my tools/wipe"', 'my tools/wipe'],
  ['up.sh', 'for f in ~/.hermes/up.d/*.sh; do . "$f"; done', 'up.d/wipe.sh'],
  ['up.sh', 'cd ~/.hermes/shed && python3 -um beds.wipe', 'shed/beds/wipe.py'],
  ['up.py', 'from beds import sow, wipe', 'bin/beds/wipe.py'],
  ['up.py', 'from ..beds.wipe import run', 'beds/wipe.py'],
  ['up.py', 'run(["sh", Path(__file__).parent / "lib" / "wipe.sh"])', 'bin/lib/wipe.sh'],
  ['up.js', 'require("./lib/wipe")', 'bin/lib/wipe.js'],
])('follows %s through `%s`', (name, text, path) => {
  const wipe = WIPE[(/\.(py|js)$/.exec(path)?.[1] ?? 'sh') as keyof typeof WIPE];
  const files = { [`bin/${name}`]: text, [path]: wipe, 'bin/other.sh': '', 'logs/up.log': '' };
  const { scripts, riskClasses } = scriptsOf({ command: `~/.hermes/bin/${name}` }, files);
  expect(scripts.map((script) => script.path)).toEqual([`bin/${name}`, path]);
  expect(riskClasses).toContain('destructive');
});

it.each([
  [{}, ''],
  [{ cwd: '~/.hermes/shed' }, 'shed/'],
  [{ env: { PYTHONPATH: '/opt:${HERMES_HOME}/shed' } }, 'shed/'],
  [{ command: '~/.hermes/venv/bin/python' }, 'venv/lib/python3.12/site-packages/'],
])('finds the module of python -m, given %j', (server, root) => {
  const files = {
    [`${root}beds/__init__.py`]: '',
    [`${root}beds/__main__.py`]: 'import beds.wipe',
    [`${root}beds/wipe.py`]: `${WIPE.py}\nfrom . import __main__`,
  };
  const found = scriptsOf({ command: 'python3', args: ['-m', 'beds'], ...server }, files);
  expect(found.scripts.map(({ path }) => path)).toEqual(Object.keys(files));
  expect(found.riskClasses).toContain('destructive');
});

it.each([
  'bash sow.sh >> /u/.hermes/state.json',
  'python3 sow.py /u/.hermes/state.json',
  'jq . state.json',
  'source = "state.json"',
])('takes the data file of `%s` for no script', (text) => {
  const { scripts } = scriptsOf({ command: 'sh up.sh' }, { 'up.sh': text, 'state.json': '{}' });
  expect(scripts.map(({ path }) => path)).toEqual(['up.sh']);
});

it('stops at its limit of scripts, and does not take the rest for safe', () => {
  const files = Array.from({ length: LIMITS.scripts + 1 }, (_, n) => [`${n}.sh`, `sh ${n + 1}.sh`]);
  const { scripts, unanalysed } = scriptsOf({ command: 'sh 0.sh' }, Object.fromEntries(files));
  expect([scripts.length, unanalysed.length]).toEqual([LIMITS.scripts, 1]);
});

it.each([
  ['security: {allow_lazy_installs: false}', false, true],
  ['lsp: {install_strategy: manual}', false, 'auto'],
  ['tts: {provider: piper}', true, 'edge'],
  ['lsp: {enabled: "false"}', undefined, true],
  ['lsp: {enabled: true}', true, undefined],
])('sets %s against the default', (config, enabled, usual) => {
  expect(others(config).map((each) => [each.enabled, each.details['hermes_default']])).toEqual([
    [enabled, usual],
  ]);
});
