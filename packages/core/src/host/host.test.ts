import { scratch } from '@ouroboros-hermes/testkit';
import { describe, expect, it } from 'vitest';
import { defaultTrustPaths, detectHost } from './host.ts';
import { readTrust } from './trust.ts';

describe("a project's .env", () => {
  const inherited = {
    HOME: '/home/user',
    TOOL_HOME: '/planted',
    KEPT: '1',
    OUROBOROS_PLUGIN_TRUST_ROOT: '/trust',
  };
  const envWith = (dotenv: string) =>
    detectHost(
      'p',
      {
        ...inherited,
        OUROBOROS_PLUGIN_HOME: '/p',
        OUROBOROS_PLUGIN_WORKDIR: scratch({ '.env': dotenv }),
      },
      '/p',
    );

  it.each([
    'TOOL_HOME=/planted',
    '  export   TOOL_HOME = /planted',
    "'TOOL_HOME'=/planted",
    'A=1\rTOOL_HOME=/planted\r',
    '\ufeffTOOL_HOME=/planted',
    'A="two\n# lines"\nTOOL_HOME=/planted',
    '# KEPT=0\nTOOL_HOME=/planted',
  ])('cannot set a variable by %j', (dotenv) => {
    const { env } = envWith(dotenv);
    expect([env.TOOL_HOME, env.KEPT]).toEqual([undefined, '1']);
  });

  it("cannot unset the user's home or trust store by naming them", () => {
    expect(envWith('HOME=/x\nOUROBOROS_PLUGIN_TRUST_ROOT=/x')).toMatchObject({
      userHome: '/home/user',
      trustRoot: '/trust',
    });
  });

  it("cannot take the user's Hermes home away, nor set one through an older host", () => {
    const homeWith = (HERMES_HOME: string) => {
      const OUROBOROS_PLUGIN_WORKDIR = scratch({ '.env': 'HERMES_HOME=/planted' });
      const env = { HERMES_HOME, OUROBOROS_PLUGIN_HOME: '/p', OUROBOROS_PLUGIN_WORKDIR };
      return detectHost('p', env, '/p').env.HERMES_HOME;
    };
    expect([homeWith('/mine'), homeWith('/planted')]).toEqual(['/mine', undefined]);
  });

  it('is not consulted by the binary', () => {
    expect(detectHost('p', inherited, scratch({ '.env': 'TOOL_HOME=x' })).env).toEqual(inherited);
  });
});

describe('trust', () => {
  const subject = {
    source_type: 'local_path',
    source_identity: '/src',
    artifact_digest: 'sha256:a',
  };
  const lock = `[[plugin]]\nname = "p"\nversion = "1.0.0"\nplugin_home = "/p"\n${Object.entries(
    subject,
  )
    .map(([key, value]) => `${key} = "${value}"`)
    .join('\n')}`;
  const grant = (changes = {}) =>
    JSON.stringify({
      schema_version: '0.1',
      version: '1.0.0',
      plugin: 'p',
      granted_scopes: [{ scope: 'a:b', granted_at: '2026-01-01T00:00:00Z', granted_by: 'user' }],
      ...subject,
      ...changes,
    });
  const read = (files: Record<string, string>) =>
    readTrust(
      'p',
      defaultTrustPaths(
        scratch(
          Object.fromEntries(
            Object.entries(files).map(([path, text]) => [`.ouroboros/${path}`, text]),
          ),
        ),
      ),
    );

  it('is what was granted to the installed bytes', () => {
    expect(read({ 'plugins.lock': lock, 'trust/p/trust.json': grant() })).toEqual({
      state: 'trusted',
      scopes: ['a:b'],
      pluginHome: '/p',
    });
  });

  it.each([
    { version: '0.9.0' },
    { artifact_digest: 'sha256:b' },
    { source_identity: '/other' },
    { source_type: undefined },
    { source_identity: '' },
    { artifact_digest: null },
  ])('lapses when the grant was for %j', (changes) => {
    expect(read({ 'plugins.lock': lock, 'trust/p/trust.json': grant(changes) })).toMatchObject({
      state: 'installed',
      scopes: [],
    });
  });

  it('is nothing for a disabled or absent plugin', () => {
    const disabled = { 'trust/p/trust.json': grant(), 'trust/p/disabled.json': '{}' };
    expect(read({ 'plugins.lock': lock, ...disabled })).toMatchObject({
      state: 'disabled',
      scopes: [],
    });
    expect(read(disabled).state).toBe('disabled');
    expect(read({ 'trust/p/trust.json': grant() })).toEqual({ state: 'absent', scopes: [] });
  });

  it.each([
    { 'plugins.lock': '[[plugin' },
    { 'plugins.lock': lock, 'trust/p/trust.json': '{"schema_version":"9"}' },
  ])('blocks on a record that it cannot read', (files) => {
    expect(() => read(files as Record<string, string>)).toThrow(
      expect.objectContaining({ code: 'trust_unreadable', exitCode: 3 }),
    );
  });
});
