import { fixturePath, readTree } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { inspectAutomations } from './index.ts';
import { describeRecipient } from './delivery/recipient.ts';

/** One test for each folder of fixtures/cases/cron, after its EXPECT.md. */
function inspect(name: string, release: { hermesVersion?: string } = { hermesVersion: '0.19.0' }) {
  const inventory = inspectAutomations(fixturePath('cases', 'cron', name), {
    now: new Date('2026-06-10T12:00:00Z'),
    env: {},
    ...release,
  });
  const jobs = inventory.automations;
  return {
    ...inventory,
    jobs,
    fileCodes: inventory.diagnostics.map(({ code }) => code),
    fires: jobs.map(({ forecast }) => forecast.willFire),
    warnings: jobs.map(({ notes }) =>
      notes.filter(({ severity }) => severity === 'warning').map(({ code }) => code),
    ),
  };
}

test.each([
  ['bare-list', 'bare_list'],
  ['bom', 'byte_order_mark'],
])('%s', (name, code) => {
  const before = readTree(fixturePath('cases', 'cron', name));
  expect(inspect(name)).toMatchObject({ fires: [true], fileCodes: [code] });
  expect(readTree(fixturePath('cases', 'cron', name))).toEqual(before);
});

test('context-chain', () => {
  const { jobs, warnings } = inspect('context-chain');
  expect(jobs.map(({ notes }) => notes.some(({ code }) => code === 'context_cycle'))).toEqual([
    true,
    true,
    false,
    false,
  ]);
  expect(jobs[0]!.reach.forwardedTo).toEqual(['telegram']);
  expect(warnings).toEqual([[], [], [], ['context_not_hex', 'context_self', 'context_dangling']]);
});

test('context-self', () => {
  const { jobs, warnings, release } = inspect('context-self', {});
  expect(release).toMatchObject({ version: '0.22.2', chosenBy: 'config_version' });
  expect(jobs[0]!.contextLinks).toMatchObject([{ id: 'self', status: 'own_output' }]);
  expect(warnings).toEqual([[]]);
  expect(inspect('context-self').warnings).toEqual([['context_self']]);
});

test('deliver-targets', () => {
  const { jobs, warnings } = inspect('deliver-targets');
  expect(jobs.map(({ recipients }) => recipients.map(describeRecipient).join(' + '))).toEqual([
    'discord:100 (the chat that made it)',
    'the first home channel that is set',
    'telegram:-100, thread 7',
    'telegram:100:Seeds',
    'matrix:!room:example.invalid',
    'slack:#garden + email:plot@example.invalid',
    'discord:100 (the chat that made it)',
    'every home channel',
    '',
  ]);
  expect(jobs.map(({ asks }) => asks.scopes.join().replaceAll(':write', ''))).toEqual([
    'discord',
    'messaging',
    'telegram',
    'telegram',
    'messaging',
    'slack,email',
    'discord',
    'messaging',
    '',
  ]);
  expect(warnings).toEqual([[], [], [], ['named_thread'], [], [], [], [], ['unknown_platform']]);
});

test('expression-dialect', () => {
  const { jobs, fires, warnings } = inspect('expression-dialect');
  expect(jobs.map(({ trigger }) => trigger.words)).toEqual([
    'at 09:00 on the 13th of the month, and also on Friday',
    'an invalid cron expression',
    'at 09:00:30 every day',
    'every second, at 05:00 on the 9th of the month',
    'at 09:00 on Monday to Friday',
    'at 09:00 on the last day of the month',
    'at 09:00 on the 2nd Monday of the month',
    'at 00:00 every day',
    'at 09:00 on the 31st in February',
  ]);
  expect(jobs.map(({ trigger }) => trigger.text)).toEqual(jobs.map(({ name }) => name));
  expect(fires).toEqual([true, false, true, true, true, true, true, true, false]);
  expect(warnings).toEqual([
    ['day_or_weekday'],
    ['invalid_schedule'],
    [],
    ['seconds_field'],
    [],
    [],
    [],
    [],
    ['no_matching_date'],
  ]);
});

test('hand-written', () => {
  const { jobs, fires, warnings } = inspect('hand-written');
  expect(jobs.map(({ id }) => id)).toEqual(['job-3298a0eb', 'old-key', 'command-as-prompt']);
  expect(jobs.map(({ trigger }) => trigger.words)).toEqual([
    'every 45 minutes',
    'at 05:00 every day',
    'every 10 minutes',
  ]);
  expect(fires).toEqual([false, false, true]);
  expect(warnings[1]).toContain('unknown_platform');
  expect(warnings[2]).toEqual(['no_script', 'prompt_unused']);
});

test('later-and-overlay-fields', () => {
  const [job] = inspect('later-and-overlay-fields').jobs;
  expect(job!.record).toHaveProperty('failure_history.0.error', 'pump offline');
  expect(job!.asks.scopes).toEqual(['network:read', 'telegram:write', 'messaging:write']);
  expect(job!.recipients.map(describeRecipient)).toEqual([
    'bot-chat:orchard',
    'telegram:100, on failure',
  ]);
  expect(job!.notes.find(({ code }) => code === 'unknown_keys')?.message).toContain(
    'failure_history',
  );
});

test('local-over-external', () => {
  const [job] = inspect('local-over-external', {}).jobs;
  expect(job!.skillLinks).toMatchObject([{ status: 'found', hides: ['team/publish/SKILL.md'] }]);
  expect(job!.asks.riskClasses).toContain('destructive');
  expect(inspect('local-over-external').warnings).toEqual([['skill_ambiguous']]);
});

test('null-and-legacy-fields', () => {
  const { jobs, warnings } = inspect('null-and-legacy-fields');
  expect(jobs[0]).toMatchObject({ name: 'pond', recipients: [] });
  expect(jobs.map(({ skills }) => skills)).toEqual([['pond'], ['pond'], []]);
  expect(warnings.slice(1)).toEqual([
    ['invalid_origin', 'invalid_next_run', 'null_as_text', 'null_as_text', 'skill_missing'],
    ['legacy_skill', 'invalid_repeat'],
  ]);
});

test('profiles', () => {
  const { jobs, warnings } = inspect('profiles');
  expect(jobs).toMatchObject([
    { id: 'a0b000000001', profile: 'default', scriptFile: { status: 'found' } },
    {
      id: 'a0b000000001',
      profile: 'orchard',
      scriptFile: { status: 'missing' },
      zone: 'Pacific/Auckland',
    },
  ]);
  expect(warnings[0]).toContain('profile_ignored');
});

test('scripts', () => {
  const { jobs, warnings, filesRead } = inspect('scripts');
  expect(warnings).toEqual([
    [],
    ['script_language'],
    ['script_missing'],
    ['script_missing'],
    ['script_blocked'],
    [],
  ]);
  expect(jobs[5]!.notes.map(({ code }) => code)).toContain('script_folder');
  expect(filesRead.filter((path) => path.endsWith('outside.py'))).toEqual([]);
});

test('timezones', () => {
  const { jobs, fires, warnings } = inspect('timezones');
  expect(jobs[0]).toMatchObject({ zone: 'Asia/Kolkata' });
  expect(jobs[0]!.nextRuns[0]).toBe('2026-06-11T09:00:00+05:30');
  expect(fires).toEqual([true, true, false, true]);
  expect(warnings).toEqual([
    ['zone_ignored'],
    ['time_without_offset'],
    ['expired'],
    ['display_differs', 'next_run_differs'],
  ]);
});

test('truncated', () => {
  expect(() => inspect('truncated')).toThrow(/jobs\.json: invalid JSON at line 1, column 307/);
});

test('webhook-subscriptions', () => {
  const { jobs, warnings } = inspect('webhook-subscriptions');
  expect(jobs).toMatchObject([
    { id: 'gate-opened', forecast: { willFire: false } },
    { id: 'frost', noAgent: true },
  ]);
  expect(warnings).toEqual([['unauthenticated'], []]);
  expect(JSON.stringify(jobs)).not.toContain('placeholder-value');
});
