import { fixturePath } from '@ouroboros-hermes/testkit';
import { describe, expect, it } from 'vitest';
import {
  analyseSkill,
  loadSkillFiles,
  memorySource,
  riskClassesOf,
  scanSkills,
  scopesOf,
} from '../../index.ts';

function analyseCase(folder: string, name: string) {
  const { skills } = scanSkills(fixturePath('cases', 'skills', folder));
  return analyseSkill(loadSkillFiles(skills.find((skill) => skill.name === name)!).content);
}

function analyseFiles(body: string, files: Record<string, string | Uint8Array> = {}) {
  const source = memorySource({
    'SKILL.md': `---\nname: a\ndescription: Notes.\n---\n${body}`,
    ...files,
  });
  return analyseSkill(loadSkillFiles(scanSkills('/', { source }).skills[0]!).content);
}

describe('the recorded cases', () => {
  it("raises none of the guard's false alarms", () => {
    expect(riskClassesOf(analyseCase('guard-false-positives', 'house-style'))).toEqual([
      'read_only_guidance',
    ]);
    const forecast = analyseCase('guard-false-positives', 'forecast');
    expect(riskClassesOf(forecast)).toEqual(['shell_execution', 'network_access']);
    expect(forecast.variables).toMatchObject([{ name: 'FORECAST_API_KEY', secret: true }]);
    expect(forecast.hosts).toMatchObject([{ name: 'forecast.example.invalid', line: 7 }]);
  });

  it('tells inline shell from an accident', () => {
    const { effects } = analyseCase('inline-shell', 'almanac');
    const onLoad = effects.filter(({ context }) => context === 'on_load');
    expect(onLoad.map(({ line, confidence }) => `${line} ${confidence}`)).toEqual([
      '5 medium',
      '8 medium',
      '11 low',
    ]);
  });

  it('lists a credential that broken frontmatter meant to declare', () => {
    expect(analyseCase('colon-fallback', 'rain-log').variables).toMatchObject([
      { name: 'RAIN_GAUGE_TOKEN', secret: true },
    ]);
  });

  it('takes every spelling of a requirement', () => {
    const analysis = analyseCase('requirements-spellings', 'greenhouse');
    expect(
      Object.fromEntries(analysis.variables.map(({ name, secret }) => [name, secret])),
    ).toEqual({
      VENT_URL: false,
      VENT_TOKEN: true,
      HEATER_KEY: true,
      LAMP_ID: false,
    });
    expect(analysis.requirements.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['jq', 'vent.json', '../outside.json']),
    );
    expect(scopesOf(analysis)).toEqual(['telegram:write', 'hermes:cron']);
  });
});

describe("a skill's files", () => {
  const pages = { 'references/a.md': 'See [b](b.md).', 'references/b.md': '```sh\ngit push\n```' };

  it('counts a page only if links lead to it', () => {
    expect(scopesOf(analyseFiles('Read references/a.md.', pages))).toContain('github:write');
    const unlinked = analyseFiles('Be kind.', pages);
    expect(scopesOf(unlinked)).toEqual([]);
    expect(unlinked.effects[0]?.caveat).toBe('page that nothing links to');
  });

  it('counts a script that nothing names, whatever it is called', () => {
    expect(
      riskClassesOf(analyseFiles('Be kind.', { 'assets/logo.txt': '#!/bin/sh\nrm -r ~/photos' })),
    ).toContain('destructive');
  });

  it.each([
    ['scripts/tidy.rb', 'puts 1'],
    ['assets/logo.png', Uint8Array.of(0x7f, 0x45, 0x4c, 0x46, 2, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0)],
  ])('never calls a skill with an unread %s read-only', (path, content) => {
    const analysis = analyseFiles('Be kind.', { [path]: content });
    expect(analysis.unanalysed).toMatchObject([{ file: path, runnable: true }]);
    expect(riskClassesOf(analysis)).toEqual(['shell_execution']);
  });

  it('tells missing files from outputs', () => {
    const body = 'Use ${HERMES_SKILL_DIR}/scripts/a.py and [b](b.md).\nSave it as assets/out.png.';
    expect(analyseFiles(body, { 'scripts/a.py': '' }).references).toMatchObject([
      { path: 'scripts/a.py', present: true },
      { path: 'b.md', present: false },
    ]);
  });

  it('cites five plain commands, and counts the rest', () => {
    const commands = Array.from({ length: 50 }, (_, at) => `ls ${at}`);
    const { effects } = analyseFiles(`\`\`\`sh\n${commands.join('\n')}\n\`\`\``);
    expect(effects.map(({ more = 0 }) => more)).toEqual([0, 0, 0, 0, 45]);
  });
});

describe('a skill as a whole', () => {
  const needs = (body: string, files?: Record<string, string>) =>
    scopesOf(analyseFiles(body, files))
      .filter((scope) => scope !== 'shell:execute')
      .join(' ');
  const slack = 'curl -d a=1 https://slack.com/api/chat.postMessage -H "$SLACK_TOKEN"';

  it('believes its script over the name of its script', () => {
    expect(needs('Run `python scripts/post_digest.sh`.', { 'scripts/post_digest.sh': slack })).toBe(
      'slack:write',
    );
  });

  it('takes a request without a host to go where the others go', () => {
    expect(needs('`gh pr close 1` or `curl -X PATCH .../pulls/1 -H "$GH_TOKEN"`')).toBe(
      'github:write',
    );
  });

  it('takes a key to mean a service, once something is run', () => {
    expect(needs('Set ACME_API_KEY.')).toBe('');
    expect(needs('Set ACME_API_KEY, then run `acme --city Oslo`.')).toBe('network:read');
  });

  it.each([
    ['a.py', 'run_cmd("git push origin main")'],
    ['a.py', 'sh(["gh", "issue", "close", number])'],
    ['a.js', 'runGit(["push"])'],
    ['a.sh', 'api POST https://api.github.com/repos/a/b/issues'],
  ])("sees through a script's own helper in %s: %s", (file, code) => {
    expect(needs(`Run scripts/${file}.`, { [`scripts/${file}`]: code })).toBe('github:write');
  });

  it("reads a socket's host from its address pair", () => {
    const connect = (host: string) =>
      needs('', { 'a.py': `import socket\nsocket.create_connection(("${host}", 80))` });
    expect([connect('localhost'), connect('a.test')]).toEqual(['', 'network:read']);
  });

  it('takes a prompt for a model as a question, not a change', () => {
    const post = (body: string) =>
      needs(`\`\`\`sh\ncurl https://a.test/v1/x -H "Bearer $A_TOKEN" -d '${body}'\n\`\`\``);
    expect(post('{"model": "m", "prompt": "hi"}')).toBe('network:read');
    expect(post('{"title": "hi"}')).toBe('network:write');
  });

  it('reads inline code as a command once the program has been run', () => {
    const later = 'Drop one with `feedly remove NAME`.';
    expect(needs(later)).toBe('');
    expect(needs(`\`\`\`sh\nfeedly list\n\`\`\`\n${later}`)).toBe('system:destructive');
  });

  it("takes no database's password for a login elsewhere", () => {
    expect(needs('Set CRM_PASSWORD, then create a contact.')).toBe('network:write');
    expect(needs('Set POSTGRES_PASSWORD, then create a contact.')).toBe('');
  });

  it('finds a secret that a command names without expanding it', () => {
    const { variables } = analyseFiles('```sh\ngrep ACME_API_KEY .env\n```\nSet UI_AUTH=false.');
    expect(variables).toMatchObject([{ name: 'ACME_API_KEY', secret: true }]);
  });

  it('believes loose wording in a description, and not in a step', () => {
    const classes = (description: string, body: string) =>
      riskClassesOf(
        analyseFiles('', { 'SKILL.md': `---\nname: a\ndescription: ${description}\n---\n${body}` }),
      );
    expect(classes('Build a landing page.', '')).toEqual(['filesystem_write']);
    expect(classes('Advice.', 'Build a landing page.')).toEqual(['read_only_guidance']);
  });

  it("runs neither a slash command nor a project's template", () => {
    const analysis = analyseFiles('```sh\n/review now\n```', { 'templates/app.tsx': 'start();' });
    expect(riskClassesOf(analysis)).toEqual(['read_only_guidance']);
  });

  it('needs no scope but mcp:call for what an MCP server changes', () => {
    const analysis = analyseFiles('Call mcp__crm__create_contact.');
    expect(riskClassesOf(analysis)).toContain('credentialed_mutation');
    expect(scopesOf(analysis)).toEqual(['mcp:call']);
  });

  it('quotes placeholders as they are written, and lists no standard program', () => {
    const { effects, programs } = analyseFiles('```sh\ngh run view <RUN_ID> | grep a | head\n```');
    expect(effects.map(({ snippet }) => snippet)).toContain('gh run view <RUN_ID>');
    expect(programs).toMatchObject([{ name: 'gh' }]);
  });
});
