import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { HERMES_PIN, scratch, ScratchUser } from '@ouroboros-hermes/testkit';
import { expect, it } from 'vitest';
import { GuardedReader } from '../../src/files/guarded-reader.ts';
import { chooseRelease } from '../../src/home/choose-release.ts';
import { NAMED_KINDS, PROVIDER_KINDS } from '../../src/plugins/code/registrations.ts';
import { endpointOf } from '../../src/plugins/endpoint.ts';
import { hookNames } from '../../src/plugins/hook-names.ts';
import { classOf } from '../../src/settings/active-settings.ts';
import { builtInProviders } from '../../src/settings/built-in-providers.ts';
import { ON_BY_DEFAULT } from '../../src/settings/defaults.ts';
import { otherSettings } from '../../src/settings/other-settings.ts';
import { readYaml } from '../../src/syntax/yaml/read-yaml.ts';

const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

/** Each line is a section, a colon and its keys. */
const PASSIVE = new Set(
  [...readFileSync(beside('passive-settings.txt'), 'utf8').matchAll(/^([\w.]*): (.*)/gm)].flatMap(
    ([, section, keys = '']) => keys.split(' ').map((key) => (section ? `${section}.${key}` : key)),
  ),
);

function askHermes(): Promise<{
  config: string;
  keys: string[][];
  providers: Record<string, string>;
  hooks: string[];
  methods: string[];
}> {
  return new ScratchUser(scratch()).python('hermes', beside('default_settings.py'), []);
}

it("classes every key of Hermes's default configuration", async () => {
  const hermes = await askHermes();
  const unclassed = hermes.keys.filter((keys) => !classOf(keys)).map((keys) => keys.join('.'));
  expect(hermes.keys.length).toBeGreaterThan(500);
  expect(
    unclassed.filter((path) => !PASSIVE.has(path)),
    'Add each to src/settings/active-settings.ts, or else to passive-settings.txt',
  ).toEqual([]);
  const written = readYaml(hermes.config);
  const active = otherSettings(written.ok ? written.root : undefined);
  const kinds = active.map(({ kind }) => kind);
  expect(new Set(kinds)).toEqual(new Set(['program', 'installer', 'destination']));
  // A preset does nothing until it is chosen, and 0.19 alone transcribes locally by default.
  const unlike = active
    .filter(({ name }) => !/^(?:moa\.presets|stt\.provider)/.test(name))
    .filter(({ name, details }) => !ON_BY_DEFAULT.has(name) || 'hermes_default' in details);
  expect(
    unlike.map(({ name }) => name),
    'Put each in src/settings/defaults.ts',
  ).toEqual([]);
});

it("knows Hermes's hooks and providers, and all that a plugin can register", async () => {
  const hermes = await askHermes();
  const release = chooseRelease(new GuardedReader('/'), undefined, HERMES_PIN);
  expect([...hookNames(release)].sort()).toEqual(hermes.hooks);
  const known = builtInProviders(release).flatMap(({ names, endpoint }) =>
    names.map((name) => [name, endpoint]),
  );
  const theirs = Object.entries(hermes.providers).map(([name, url]) => [name, endpointOf(url)]);
  expect(Object.fromEntries(known)).toEqual(Object.fromEntries(theirs));
  const methods = [...NAMED_KINDS, ...PROVIDER_KINDS].map((kind) => `register_${kind}`);
  expect(hermes.methods.filter((name) => !methods.includes(name))).toEqual([]);
});
