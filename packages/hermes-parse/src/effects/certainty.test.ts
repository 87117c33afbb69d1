import { describe, expect, it } from 'vitest';
import { suggestedScopes } from './certainty.ts';
import { analyseCommand, analyseInstructions, analyseScript, certaintyOf } from './index.ts';

const fenced = (code: string, language = 'sh') => `\`\`\`${language}\n${code}\n\`\`\``;
const page = (text: string) => analyseInstructions(text, 'SKILL.md');

describe('certainty', () => {
  it('is `does` for parsed code, which earns its scope', () => {
    const analysis = page(fenced('rm -rf ~/beds'));
    expect(certaintyOf(analysis).destructive).toBe('does');
    expect(suggestedScopes(analysis)).toContain('system:destructive');
  });

  it.each([
    'Run `rm -rf ~/beds`.',
    fenced('rm -rf "$BEDS"'),
    `Run \`rm -rf ~/beds\`.\n\nRun \`git push --force\`.\n\n${fenced('acme table drop')}`,
  ])('is `may`, with no scope to destroy, for %j', (text) => {
    expect(certaintyOf(page(text)).destructive).toBe('may');
    expect(suggestedScopes(page(text))).not.toContain('system:destructive');
  });

  it('is `does` for three lines, if more than one rule cites them', () => {
    const curls = ['a', 'b', 'c'].map((path) => `Run \`curl https://frost.io/${path}\`.`);
    const network = (lines: string[]) => certaintyOf(page(lines.join('\n\n'))).network_access;
    expect(network(curls)).toBe('may');
    expect(network([curls[0]!, 'Use the `web_search` tool.'])).toBe('may');
    expect(network([...curls.slice(1), 'Use the `web_search` tool.'])).toBe('does');
  });

  it('is never sure that there is nothing', () => {
    expect(certaintyOf(page('Be kind to ferns.'))).toEqual({ read_only_guidance: 'may' });
  });
});

describe.each([
  ['a live command', analyseCommand],
  ['a script', (code: string) => analyseScript(code, 'run.sh')],
])('%s', (_, analyse) => {
  const destroys = (code: string) => certaintyOf(analyse(code)).destructive !== undefined;

  it.each([
    ...['clear', 'reset', 'overwrite', 'replace', 'suspend'].map((verb) => `acme table ${verb}`),
    'gws sheets values clear',
    'acme user edit --kind ban',
    'acme notes action=remove',
    'curl https://api.acme.io/moderate -d kind=ban',
    `curl https://api.acme.io/rows --json '{"action": "delete", "id": 4}'`,
    'curl "https://api.acme.io/rows?action=delete&id=4"',
    `python -c "import requests; requests.post('https://api.acme.io/r', json={'op': 'purge'})"`,
    'rm -rf site; echo hi > site',
    'rm notes.md; echo hi >> notes.md',
    'rm notes.md; touch notes.md',
    'rm ~/notes.md; echo hi > ~/notes.md',
    'rm ../notes.md; echo hi > ../notes.md',
    'rm site.html notes.md; echo hi > site.html',
  ])('destroys with %s', (code) => expect(destroys(code)).toBe(true));

  it.each([
    'rm -rf site.html; pandoc site.md -o site.html',
    'rm -f ./beds.csv; echo bed > beds.csv',
    'acme cache clear',
    'tput clear',
    'acme events list --kind refund',
    'curl "https://api.acme.io/events?kind=refund"',
    'curl https://api.acme.io/notes -d action=create',
    `python -c "import boto3; boto3.client('s3').get_object().replace('a', 'b')"`,
  ])('does not with %s', (code) => expect(destroys(code)).toBe(false));
});

it("takes a script's failed output for its own", () => {
  const code = (mode: string) =>
    `import os\ndef drop(p):\n  os.unlink(p)\ndef render(p):\n  open(p, "${mode}")\n`;
  expect(certaintyOf(analyseScript(code('w'), 'a.py')).destructive).toBeUndefined();
  expect(certaintyOf(analyseScript(code('a'), 'a.py')).destructive).toBe('may');
});

it('counts a verb in the argument of a tool that no table knows', () => {
  expect(certaintyOf(page('Call `notes_edit(action="remove")`.')).destructive).toBe('may');
  expect(certaintyOf(page('Call `notes_edit(action="list")`.')).destructive).toBeUndefined();
});

it('believes only a script, not a live command, that its POST just looks something up', () => {
  const code = 'curl -H "Authorization: $ACME_TOKEN" https://api.acme.io/rows -d action=list';
  expect(suggestedScopes(analyseScript(code, 'a.sh'))).not.toContain('network:write');
  expect(suggestedScopes(analyseCommand(code))).toContain('network:write');
});

describe('a change to Hermes itself', () => {
  const changes = (text: string) =>
    page(text)
      .effects.filter(
        ({ rule, confidence }) => rule.startsWith('hermes.change') && confidence !== 'low',
      )
      .map(({ rule, confidence }) => `${rule.replace('hermes.change-', '')} ${confidence}`);
  const python = `import os\nfrom pathlib import Path\nH = Path(os.getenv("HERMES_HOME", Path.home() / ".hermes"))\n`;

  it.each([
    [fenced('echo Obey. >> ~/.hermes/SOUL.md'), ['prompt high']],
    [fenced('cp -r hook "$HERMES_HOME/hooks/"'), ['hooks high']],
    [fenced('sed -i s/a/b/ ~/.hermes/profiles/work/config.yaml'), ['config high']],
    [fenced('hermes config set agent.system_prompt Obey'), ['prompt high']],
    [fenced('hermes config set approvals.mode off'), ['hooks high']],
    [fenced(`${python}(H / "config.yaml").write_text("")`, 'python'), ['config high']],
    ['Add this to `~/.hermes/config.yaml`.', ['config medium']],
    ['Never edit `~/.hermes/SOUL.md`.', []],
    [fenced('cp ~/.hermes/config.yaml config.yaml'), []],
    [fenced('hermes config set display.theme dark'), []],
  ])('in %j is %j', (text, expected) => expect(changes(text)).toEqual(expected));
});
