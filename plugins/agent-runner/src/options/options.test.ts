import { join } from 'node:path';
import type { Trust } from '@ouroboros-hermes/core/host/trust';
import { scratch } from '@ouroboros-hermes/testkit';
import { describe, expect, test } from 'vitest';
import { grantedScopes } from '@ouroboros-hermes/supervisor/terms/grant';
import type { Settings } from '@ouroboros-hermes/supervisor/terms/settings';
import { patienceOf } from '../watch/outcome.ts';
import { grantFor } from '@ouroboros-hermes/supervisor/launch/authority';
import { defaultSettings } from '@ouroboros-hermes/supervisor/launch/base-settings';
import { LAUNCH_OPTIONS, type LaunchInput } from './options.ts';
import { readPrompt } from './prompt.ts';
import { applyFlags, scopeList } from './flags.ts';

const UNASKED = { allow: [], confirm: [] };
const NO_FLAGS = Object.fromEntries(
  Object.entries(LAUNCH_OPTIONS).map(([key, option]) => [
    key,
    'multiple' in option ? [] : undefined,
  ]),
) as unknown as LaunchInput;

function settings(flags: Partial<LaunchInput>, base = defaultSettings('/')): Settings {
  return applyFlags(base, { ...NO_FLAGS, ...flags }, { workdir: '/', userHome: '/' });
}

describe('the grant', () => {
  const trust: Trust = {
    state: 'trusted',
    scopes: ['filesystem:read', 'hermes:launch', 'shell:execute', 'github:write'],
  };
  const granted = (flags: Partial<LaunchInput>, base?: Settings) =>
    grantedScopes(
      grantFor(trust, settings(flags, base).narrowing, {
        allow: [],
        confirm: scopeList('--confirm', flags.confirm ?? []),
      }),
    ).slice(2);

  test.each<[Partial<LaunchInput>, string[]]>([
    [{}, ['shell:execute']],
    [{ confirm: ['github:write,slack:write'] }, ['shell:execute', 'github:write']],
    [{ only: ['network:read'] }, []],
    [{ only: ['github:write'] }, []],
    [{ deny: ['github:write'], confirm: ['github:write'] }, ['shell:execute']],
  ])('%j grants %j beyond launching and reading', (flags, scopes) => {
    expect(granted(flags)).toEqual(scopes);
  });

  test('a resume keeps the narrowing until --only replaces it', () => {
    const earlier = settings({ deny: ['shell:execute'] });
    expect(granted({ deny: ['network:read'] }, earlier)).toEqual([]);
    expect(granted({ only: ['shell:execute'] }, earlier)).toEqual(['shell:execute']);
  });

  test('it remembers where its trust is recorded', () => {
    const record_flags = ['--lockfile', '/own.lock'];
    const { narrowing } = settings({});
    expect(grantFor({ ...trust, record_flags }, narrowing, UNASKED)).toMatchObject({
      record_flags,
    });
    expect(() =>
      grantFor({ state: 'installed', scopes: [], record_flags }, narrowing, UNASKED),
    ).toThrow('--scope hermes:launch --lockfile /own.lock');
  });
});

test.each<[Partial<LaunchInput>, string]>([
  [{ only: ['shell'] }, 'there is no scope "shell"'],
  [{ timeout: 0 }, '--timeout must be more than 0'],
  [{ cwd: '/no/such/folder' }, 'name another with --cwd'],
  [{ profile: '../up' }, 'not a profile name'],
  [{ env: ['GH_TOKEN'] }, 'with --secret'],
  [{ env: ['A=1'] }, 'not its value'],
])('%j is refused', (flags, message) => {
  expect(() => settings(flags)).toThrow(message);
});

describe('a prompt file', () => {
  const read = (content: string | Buffer) =>
    readPrompt(
      { prompt: undefined, promptFile: join(scratch({ 'task.md': content }), 'task.md') },
      new AbortController().signal,
    );

  test.each([
    ['UTF-8', 'Héllo\nthere\n'],
    ['Windows UTF-8', '\ufeffHéllo\r\nthere\r\n'],
    ['UTF-16', Buffer.from('\ufeffHéllo\r\nthere', 'utf16le')],
  ])('in %s is read', async (_name, content) => {
    expect(await read(content)).toBe('Héllo\nthere');
  });

  test.each([
    ['it is empty', ' \n'],
    ['it is not text', Buffer.from([0x89, 0x50, 0x4e, 0x47])],
    ['it is over 4 MiB', 'x'.repeat(5 * 2 ** 20)],
  ])('is refused by name when %s', async (cause, content) => {
    await expect(read(content)).rejects.toThrow(`task.md: ${cause}`);
  });
});

test("under the host a command stops waiting before the host's 300 seconds", () => {
  const waits = [undefined, 5, 900].map((detachAfter) =>
    patienceOf({ detachAfter }, { hosted: true }),
  );
  expect(waits).toEqual([280, 5, 280]);
  expect(patienceOf({ detachAfter: undefined }, { hosted: false })).toBe(Infinity);
});
