import { describe, expect, it } from 'vitest';
import { memorySource } from '../files/index.ts';
import { GuardedReader } from '../files/guarded-reader.ts';
import { readHermesConfig } from './config.ts';
import { defaultHermesHome, listProfiles, readActiveProfile } from './hermes-home.ts';
import { knownRelease } from './releases.ts';

const open = (files: Record<string, string>) => new GuardedReader('/', memorySource(files));

describe('a Hermes home', () => {
  it.each([
    [{ HERMES_HOME: ' /opt/data ' }, 'linux', '/opt/data'],
    [{ HERMES_HOME: 'homes/north/' }, 'linux', '/project/homes/north'],
    [{ HERMES_HOME: '~/north' }, 'linux', '/u/north'],
    [{ HERMES_HOME: '~' }, 'linux', '/u'],
    [{ HERMES_HOME: '~north' }, 'linux', '/project/~north'],
    [{ HERMES_HOME: '' }, 'linux', '/u/.hermes'],
    [{ LOCALAPPDATA: '/local' }, 'win32', '/local/hermes'],
  ] as const)('with %j on %s is %s', (env, platform, home) => {
    expect(defaultHermesHome({ env, userHome: '/u', workdir: '/project' }, platform)).toBe(home);
  });

  it('lists the profiles that Hermes accepts', () => {
    const reader = open({
      'profiles/work/config.yaml': '',
      'profiles/default/config.yaml': '',
      'profiles/Not Valid/config.yaml': '',
      'profiles/notes': '',
      active_profile: 'work\n',
    });
    expect(listProfiles(reader, '/').map(({ name }) => name)).toEqual(['default', 'work']);
    expect(readActiveProfile(reader, '/')).toBe('work');
    expect(readActiveProfile(open({ active_profile: '../up' }), '/')).toBe('default');
  });
});

describe('config.yaml', () => {
  it('gives typed settings', () => {
    const text = [
      'timezone: Europe/Oslo',
      'skills:',
      '  disabled: sow',
      '  external_dirs: [~/team]',
      '  inline_shell: yes',
      '  template_vars: off',
      '  platform_disabled: {slack: [reap]}',
      'quick_commands: {up: {type: exec, command: uptime}}',
    ].join('\n');
    expect(readHermesConfig(open({ 'config.yaml': text }), '/')).toMatchObject({
      timezone: 'Europe/Oslo',
      skills: {
        disabled: ['sow'],
        externalFolders: [{ path: '~/team', line: 4 }],
        inlineShell: true,
        templateVariables: false,
        disabledByPlatform: new Map([['slack', ['reap']]]),
      },
      quickCommands: [{ name: 'up', line: 8 }],
    });
  });

  it.each([
    [`'["a", "b\\u00e9",]'`, ['a', 'bé']],
    [`" ['a', 7]"`, ['a', '7']],
    [`'[a, b]'`, ['[a, b]']],
    [`'["a", true]'`, ['["a", true]']],
  ])('reads the string %s as Python would', (value, names) => {
    const reader = open({ 'config.yaml': `agent:\n  disabled_toolsets: ${value}` });
    expect(readHermesConfig(reader, '/').disabledToolsets).toEqual(names);
  });

  it('is rejected for a repeated key by 0.22, which falls back on its last good copy', () => {
    const files = {
      'config.yaml': 'timezone: UTC\nskills: {disabled: sow}\ntimezone: Asia/Tokyo',
      'backups/config/config.yaml.good.20260101-000000': 'timezone: Europe/Rome',
      'backups/config/config.yaml.good.20260102-000000':
        'timezone: Europe/Oslo\nskills: {disabled: a}',
    };
    expect(readHermesConfig(open(files), '/')).toMatchObject({
      stopsHermes: true,
      timezone: 'Europe/Oslo',
      skills: { disabled: [] },
    });
    expect(readHermesConfig(open(files), '/', knownRelease('0.19.0'))).toMatchObject({
      stopsHermes: false,
      timezone: 'Asia/Tokyo',
      skills: { disabled: ['sow'] },
    });
  });

  it.each(['*hunter2', '!hunter2 x', '"\\qhunter2"', 'hunter2: x', '|hunter2'])(
    'reports %s without quoting it, and falls back to the defaults',
    (value) => {
      const reader = open({ 'config.yaml': `timezone: UTC\napi_key: ${value}\n` });
      expect(readHermesConfig(reader, '/').timezone).toBeUndefined();
      expect(reader.diagnostics).toMatchObject([
        { code: 'yaml_invalid', line: 2 },
        { code: 'config_rejected' },
      ]);
      expect(JSON.stringify(reader.diagnostics)).not.toContain('hunter2');
    },
  );
});
