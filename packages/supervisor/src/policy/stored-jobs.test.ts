import { expect, test } from 'vitest';
import type { Grant } from '../terms/grant.ts';
import { reasonToSkip } from './stored-jobs.ts';

const grant: Grant = {
  basis: 'trust',
  trusted: ['hermes:cron', 'slack:write', 'telegram:write'],
  narrowing: { only: null, deny: [], tools: null },
  confirmed: ['hermes:cron', 'slack:write'],
};
const job = { has_script: false, workdir: '', provider: '', platforms: [] };

test.each([{}, { workdir: '/project/app' }, { platforms: ['slack'] }])(
  'runs a job with %o',
  (traits) => {
    expect(reasonToSkip({ ...job, ...traits }, grant, ['/project'])).toBeUndefined();
  },
);

test.each([
  [{ has_script: true }, 'script'],
  [{ provider: 'copilot-acp' }, 'past the gate'],
  [{ workdir: '/project/../other' }, 'outside the workspace'],
  [{ platforms: ['slack', 'telegram'] }, 'telegram:write'],
  [{ platforms: ['irc'] }, 'messaging:write'],
])('skips a job with %o', (traits, reason) => {
  expect(reasonToSkip({ ...job, ...traits }, grant, ['/project'])).toContain(reason);
});

test('skips every job unless hermes:cron is confirmed', () => {
  expect(reasonToSkip(job, { ...grant, confirmed: [] }, ['/project'])).toContain('hermes:cron');
});
