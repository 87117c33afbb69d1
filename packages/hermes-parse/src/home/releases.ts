// What differs between the releases of Hermes that we know.
import { HERMES_VERSION } from '../hermes-version.ts';

/** Oldest first, each with the `_config_version` that it writes. */
export const RELEASES = [
  { version: '0.19.0', configVersion: 33 },
  { version: '0.21.0', configVersion: 39 },
  { version: HERMES_VERSION, configVersion: 50 },
] as const;

export type KnownVersion = (typeof RELEASES)[number]['version'];

/** Each change, and the first of `RELEASES` that has it. */
const CHANGES = {
  /** YAML is read by ruamel.yaml, which refuses a repeated key, and no longer by PyYAML. */
  ruamelYaml: '0.22.2',
  /** In place of a rejected `config.yaml`, the last good copy in `backups/config/` applies. */
  configBackups: '0.22.2',
  /** `'["a", "b"]'` is a list where skills or toolsets are turned off. */
  listsAsStrings: '0.21.0',

  /** `skills.trusted_project_dirs`. */
  projectSkills: '0.21.0',
  /** `skills.create_dir`. */
  createdSkillsFolder: '0.22.2',
  /** Of skills that share a name, the one in the earlier kind of folder wins. */
  skillPrecedence: '0.22.2',
  /** Some skills cannot be disabled. */
  essentialSkills: '0.21.0',
  /** A `SKILL.md` that is not UTF-8 still loads. */
  lenientSkillText: '0.21.0',
  /** Front matter's `requires_apps`. */
  requiredApps: '0.22.2',
} as const satisfies Record<string, KnownVersion>;

export type Change = keyof typeof CHANGES;

/** The rules of one release. */
export interface HermesRelease {
  version: KnownVersion;
  has: Readonly<Record<Change, boolean>>;
}

export function knownRelease(version: KnownVersion): HermesRelease {
  const has = Object.entries(CHANGES).map(([change, first]) => [
    change,
    compareVersions(version, first) >= 0,
  ]);
  return { version, has: Object.fromEntries(has) as HermesRelease['has'] };
}

/** The numbers of `0.22`, `v0.22.2` or `0.22.2.post1`. Undefined for any other text. */
export function parseVersion(text: string): [number, number, number] | undefined {
  const [, major, minor, patch = 0] = /^v?(\d+)\.(\d+)(?:\.(\d+))?[\w.+-]{0,40}$/.exec(text) ?? [];
  return major === undefined ? undefined : [Number(major), Number(minor), Number(patch)];
}

export function compareVersions(left: string, right: string): number {
  const [ours = [], theirs = []] = [parseVersion(left), parseVersion(right)];
  return ours.map((part, index) => part - (theirs[index] ?? 0)).find(Boolean) ?? 0;
}
