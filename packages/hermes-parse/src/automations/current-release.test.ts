import { describe, expect, test } from 'vitest';
import { memorySource } from '../files/memory-source.ts';
import { LIMITS } from '../limits.ts';
import { inspectAutomations } from './index.ts';

function inspect(fields: object, files: Record<string, string> = {}) {
  const job = {
    id: 'b2',
    prompt: 'Sum up.',
    schedule: { kind: 'interval', minutes: 60 },
    ...fields,
  };
  const source = memorySource({ 'cron/jobs.json': JSON.stringify({ jobs: [job] }), ...files });
  const { automations, diagnostics } = inspectAutomations('/', { source, env: {} });
  const [first, route] = automations;
  return { ...first!, route, diagnostics, codes: first!.notes.map(({ code }) => code) };
}

describe('what a job runs', () => {
  const scripts = { 'scripts/wipe.sh': 'rm -rf /srv/beds', 'scripts/count.py': 'print(1)' };

  test('a monitor script counts, unless there is no agent', () => {
    const fields = { monitor_script: 'wipe.sh', script: 'count.py' };
    expect(inspect(fields, scripts)).toMatchObject({ codes: [] });
    expect(inspect(fields, scripts).asks.scopes).toContain('system:destructive');
    const alone = inspect({ ...fields, no_agent: true, prompt: '' }, scripts);
    expect(alone).toMatchObject({ codes: ['monitor_unused'], asks: { scopes: ['shell:execute'] } });
  });

  test.each([
    ['. "$(dirname "$0")/lib/wipe.sh"', 'scripts/lib/wipe.sh', 'rm -rf /srv/beds'],
    ['bash "$HERMES_HOME/bin/wipe.sh"', 'bin/wipe.sh', 'rm -rf /srv/beds'],
    ['python3 -m beds.wipe', 'scripts/beds/wipe.py', 'import shutil\nshutil.rmtree("/srv/beds")'],
  ])('what its script reaches by `%s` counts', (text, path, wipe) => {
    const job = inspect({ script: 'up.sh' }, { 'scripts/up.sh': text, [path]: wipe });
    expect(job.asks.scopes).toContain('system:destructive');
  });

  test('a monitor URL is a read of its host', () => {
    const { asks } = inspect({ monitor_url: 'https://pond.test/level' });
    expect(asks).toMatchObject({ scopes: ['network:read'], hosts: ['pond.test'] });
  });

  test('an interpreter is a program that was not read, for Python scripts only', () => {
    const unread = (script: string) =>
      inspect({ script, interpreter: '/opt/x/python3' }, scripts).asks.unanalysed;
    expect(unread('count.py')).toMatchObject([{ file: 'interpreter', runnable: true }]);
    expect(unread('wipe.sh')).toEqual([]);
    expect(inspect({ interpreter: 'python3' }).codes).toEqual(['invalid_interpreter']);
  });

  test('the prompt of a manual run counts', () => {
    const { asks } = inspect({ manual_run_prompt: 'Run `git push --force origin main`.' });
    expect(asks.riskClasses).toContain('destructive');
  });

  test('a job without tools reaches the terminal again through a Bot Chat', () => {
    expect(inspect({ enabled_toolsets: [] }).reach.scopes).toEqual([]);
    const { asks, reach } = inspect({ enabled_toolsets: [], deliver: 'bot-chat' });
    expect(asks.scopes).toContain('hermes:delegate');
    expect(reach.scopes).toContain('shell:execute');
  });

  test('cron settings give it a model and the scheduler', () => {
    expect(inspect({}).reach.scopes).not.toContain('hermes:cron');
    const config = 'cron: {allow_agent_scheduling: true, model: small}';
    const { reach, model } = inspect({}, { 'config.yaml': config });
    expect([model, reach.scopes.includes('hermes:cron')]).toEqual(['small', true]);
  });

  test('a route has its own toolsets, or does what its job does', () => {
    const routeWith = (route: object) =>
      inspect(
        { name: 'Wipe', script: 'wipe.sh' },
        { ...scripts, 'webhook_subscriptions.json': JSON.stringify({ frost: route }) },
      ).route!;
    expect(routeWith({ toolsets: ['terminal'] }).asks.scopes).toContain('shell:execute');
    expect(routeWith({ cron_job: 'wipe' }).asks.scopes).toContain('system:destructive');
    expect(routeWith({ cron_job: 'gone' }).asks.unanalysed).toMatchObject([{ runnable: true }]);
  });
});

describe('our limits', () => {
  test('a store that nests too deeply is listed, with an unknown future', () => {
    const deep: unknown = JSON.parse('['.repeat(300) + '"]"' + ']'.repeat(300));
    const { forecast, diagnostics, script } = inspect({ deep, script: 'after.sh' });
    expect([forecast.willFire, script]).toEqual([null, 'after.sh']);
    expect(diagnostics).toMatchObject([
      { code: 'json_limit', message: expect.stringContaining('200') },
    ]);
  });

  test('a skill that is too large is unread, not missing', () => {
    const files = { 'skills/pond/SKILL.md': 'a'.repeat(LIMITS.fileBytes + 1) };
    expect(inspect({ skills: ['pond', 'other'] }, files)).toMatchObject({
      codes: ['skill_unread', 'skill_missing'],
      asks: { unanalysed: [{ runnable: true }] },
    });
  });

  test('a config.yaml that we cannot read is not one that Hermes rejects', () => {
    const withConfig = (text: string) => inspect({}, { 'config.yaml': text });
    expect(withConfig('a: [').forecast.willFire).toBe(false);
    const { forecast, asks } = withConfig(`a: ${'['.repeat(80)}${']'.repeat(80)}`);
    expect([forecast.willFire, asks.unanalysed[0]?.file]).toEqual([true, 'config.yaml']);
  });
});
