import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { HERMES_PIN, scratch, ScratchUser } from '@ouroboros-hermes/testkit';
import { beforeAll, expect, it } from 'vitest';
import { GuardedReader } from '../../src/files/guarded-reader.ts';
import { chooseRelease } from '../../src/home/choose-release.ts';
import { NAMED_KINDS, PROVIDER_KINDS } from '../../src/plugins/code/registrations.ts';
import { hookNames } from '../../src/plugins/hook-names.ts';
import { classOf } from '../../src/settings/active-settings.ts';

const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

/** Each line is a section, a colon and its keys. */
const PASSIVE = new Set(
  [...readFileSync(beside('passive-settings.txt'), 'utf8').matchAll(/^([\w.]*): (.*)/gm)].flatMap(
    ([, section, keys = '']) => keys.split(' ').map((key) => (section ? `${section}.${key}` : key)),
  ),
);

let hermes: { keys: string[][]; hooks: string[]; methods: string[] };
beforeAll(async () => {
  hermes = await new ScratchUser(scratch()).python('hermes', beside('default_settings.py'), []);
});

it("classes every key of Hermes's default configuration", () => {
  const unclassed = hermes.keys.filter((keys) => !classOf(keys)).map((keys) => keys.join('.'));
  expect(hermes.keys.length).toBeGreaterThan(500);
  expect(
    unclassed.filter((path) => !PASSIVE.has(path)),
    'Add each to src/settings/active-settings.ts, or else to passive-settings.txt',
  ).toEqual([]);
});

it("knows Hermes's hooks, and all that a plugin can register", () => {
  const release = chooseRelease(new GuardedReader('/'), undefined, HERMES_PIN);
  expect([...hookNames(release)].sort()).toEqual(hermes.hooks);
  const methods = [...NAMED_KINDS, ...PROVIDER_KINDS].map((kind) => `register_${kind}`);
  expect(hermes.methods.filter((name) => !methods.includes(name))).toEqual([]);
});
