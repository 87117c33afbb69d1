import type { Unanalysed } from '../effects/analysis.ts';
import type { FileSource } from '../files/file-source.ts';
import type { HermesRelease } from '../home/releases.ts';
import type { JsonObject, YamlNode } from '../syntax/yaml/node.ts';
import type { Loading } from './discovery/loading.ts';

export const HERMES_KINDS = [
  'standalone',
  'backend',
  'platform',
  'exclusive',
  'model-provider',
] as const;

/** Hermes's kinds, and ours for the code that it loads without a `plugin.yaml`. */
export type PluginKind =
  (typeof HERMES_KINDS)[number] | 'gateway-hook' | 'dashboard' | 'portable' | 'desktop' | 'unknown';

/** The route by which Hermes would find it. A `loose` plugin is on none. */
export type PluginOrigin = 'bundled' | 'home' | 'project' | 'entry_point' | 'loose';

/** How Hermes comes upon a folder. */
export interface Route {
  origin: PluginOrigin;
  place?: string;
  release: HermesRelease;
}

export interface DeclaredName {
  /** For something to register, as in `Registration`. */
  kind: string;
  name: string;
  field: string;
  line: number;
}

/** What a manifest says. Its text is untrusted, and neither masked nor escaped. */
export interface PluginManifest {
  name: string;
  description: string;
  /** As written: `1.10`, which Hermes reads as 1.1. */
  version: string | undefined;
  declared: DeclaredName[];
  variables: (Omit<DeclaredName, 'kind'> & { secret: boolean; optional: boolean })[];
  requirements: (DeclaredName & { kind: 'package' | 'command' })[];
  /** What it asks to be allowed beyond the usual, such as `tools.override` or a provider's sign-in. */
  capabilities: Omit<DeclaredName, 'kind'>[];
  /** Every field. */
  fields: JsonObject;
}

/** An entry of a package's `mcp.json`. */
export interface PackagedServer {
  name: string;
  /** Values can be literal secrets: never quote them. */
  node: YamlNode;
  /** Hermes refuses the entry. */
  skipped: boolean;
}

/** A folder or a module that Hermes might import, before any settings are applied. */
export interface Candidate extends PluginManifest {
  kind: PluginKind;
  origin: PluginOrigin;
  /** What `plugins.enabled` and `plugins.disabled` call it. */
  key: string;
  /** Absolute. */
  folder: string;
  /** Its folder below a `plugins/` folder, where it has one: `model-providers/arcee`. */
  place: string | undefined;
  /** Relative to its folder, as is `codeFile`. */
  manifestFile: string | undefined;
  /** What Hermes imports. Undefined where that is missing. */
  codeFile: string | undefined;
  /** Why it has no manifest to go by. The loaders of providers may take it all the same. */
  skipped?: 'no_manifest' | 'invalid_manifest' | 'unread_manifest';
  /** What `__init__.py` looks like to the loaders that go by its text. */
  offers: ('memory' | 'cron' | 'computer_use')[];
  servers?: PackagedServer[];
  /** Its code for the Desktop app, relative to its folder. */
  desktopFile?: string | undefined;
  entryPoint?: { module: string; installed: boolean };
  /** Set where the folder holds more than the plugin: these are then all of its files. */
  onlyFiles?: string[];
  unanalysed: Unanalysed[];
}

export interface HermesPlugin extends Candidate {
  /** Unique in a scan: `plugin:key`, `hook:name` or `desktop:name`, after `profile@` in a named profile. */
  id: string;
  /** Its folder, relative to the scanned folder. */
  path: string;
  /** Undefined outside a home. */
  profile: string | undefined;
  /** Set when it is linked in from outside the scanned folder: where it really is. */
  linkedFrom: string | undefined;
  release: HermesRelease;
  loading: Loading;
  /** @internal What `loadPluginFiles` needs. */
  tree: { source: FileSource; root: string };
}
