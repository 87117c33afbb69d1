import { describe, expect, test } from 'vitest';
import { AGENT, identified, launchOf, started } from '../../test/records.ts';
import { carriedSettings, defaultSettings } from './base-settings.ts';

describe('a resume', () => {
  const start = started({
    settings: { ...defaultSettings('/project'), hermes: '/opt/own', add_dirs: ['/more'] },
  });
  const called = {
    type: 'model_called',
    ...AGENT,
    model: 'last-model',
    provider: 'openrouter',
    host: null,
  } as const;

  test('carries what Hermes chose, in case its defaults have changed since', () => {
    expect(carriedSettings(launchOf(start, identified, called))).toMatchObject({
      hermes: '/opt/own',
      home: '/home/me/.hermes',
      profile: 'north',
      model: 'last-model',
      provider: 'openrouter',
    });
  });

  test('takes no program, home or further folder from an export', () => {
    const launch = launchOf(start, identified, called, { type: 'imported', folder: '/out' });
    expect(carriedSettings(launch)).toMatchObject({
      hermes: null,
      home: null,
      add_dirs: [],
      cwd: '/project',
    });
  });
});
