// What differs between the releases of Hermes that we know.
import { HERMES_VERSION } from '../hermes-version.ts';
import { JOB_CHANGES } from './job-changes.ts';
import type { YamlDialect } from '../syntax/yaml/dialect.ts';
import { words } from '../words.ts';

/** Oldest first, each with the `_config_version` that it writes and its reader of YAML. */
export const RELEASES = [
  { version: '0.19.0', configVersion: 33, yaml: 'pyyaml' },
  { version: '0.21.0', configVersion: 39, yaml: 'pyyaml' },
  { version: HERMES_VERSION, configVersion: 50, yaml: 'ruamel' },
] as const;

export type KnownVersion = (typeof RELEASES)[number]['version'];

/** Each change, and the first of `RELEASES` that has it. */
const CHANGES = {
  ...JOB_CHANGES,

  /** A rejected `config.yaml` stops the gateway and jobs; elsewhere its last good copy applies. */
  configBackups: '0.22.2',
  /** `'["a", "b"]'` is a list where skills or toolsets are turned off. */
  listsAsStrings: '0.21.0',
  /** Ten subagents run at once by default, and not three. */
  tenSubagents: '0.21.0',
  /** More model providers are built in. */
  laterProviders: '0.21.0',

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
  /** A page inside a skill's folder is never a skill of its own. */
  pagesBelongToSkills: '0.22.2',
  /** `prerequisites.commands` is no longer read. */
  ignoredCommands: '0.22.2',
  /** Front matter's `requires_apps`. */
  requiredApps: '0.22.2',
  /** Front matter's `deps` are installed when the skill is viewed. */
  skillDeps: '0.22.2',
  /** A slash command keeps letters outside ASCII. */
  unicodeCommands: '0.22.2',

  /** `hooks.outbound`. */
  outboundHooks: '0.21.0',
  /** Packages with a `plugin.json`. */
  portablePlugins: '0.21.0',
  /** A memory provider may be an entry point. */
  installedMemory: '0.21.0',
  /** Hermes installs a plugin's Python dependencies itself. */
  pluginInstalls: '0.22.2',
  /** A manifest's `requires_hermes`. */
  requiredRelease: '0.22.2',
  /**
   * Some folders are passed over, a folder beats an entry point of its key, and only a folder of
   * the same name replaces a bundled plugin.
   */
  strictPluginSearch: '0.22.2',
  /**
   * A model provider loads from anywhere in `plugins/`, there are providers of computer use, and a
   * memory provider is found in any module and in a project, and can be disabled.
   */
  providersByKind: '0.22.2',
} as const satisfies Record<string, KnownVersion>;

export type Change = keyof typeof CHANGES;

/** The rules of one release. */
export interface HermesRelease {
  version: KnownVersion;
  yaml: YamlDialect;
  has: Readonly<Record<Change, boolean>>;
}

export function knownRelease(version: KnownVersion): HermesRelease {
  const has = Object.entries(CHANGES).map(([change, first]) => [
    change,
    compareVersions(version, first) >= 0,
  ]);
  const yaml = RELEASES.find((each) => each.version === version)?.yaml ?? 'ruamel';
  return { version, yaml, has: Object.fromEntries(has) as HermesRelease['has'] };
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

/** A set of names that each release adds to. `-name` takes one away. */
export function namesByRelease(
  changes: Record<KnownVersion, string>,
): (release: HermesRelease) => ReadonlySet<string> {
  const names = new Set<string>();
  const sets = new Map<KnownVersion, ReadonlySet<string>>();
  for (const { version } of RELEASES) {
    for (const word of words(changes[version])) {
      if (word.startsWith('-')) names.delete(word.slice(1));
      else names.add(word);
    }
    sets.set(version, new Set(names));
  }
  return ({ version }) => sets.get(version) ?? names;
}
