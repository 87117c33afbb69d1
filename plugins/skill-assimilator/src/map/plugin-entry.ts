import { createHash } from 'node:crypto';
import type { FolderFiles } from '@ouroboros-hermes/hermes-parse/skills/folder-files';
import type {
  HermesPlugin,
  PluginInspection,
  Setting,
} from '@ouroboros-hermes/hermes-parse/surfaces';
import { evidenceEntry } from './effect-entries.ts';
import { withoutLiteralSecrets } from '@ouroboros-hermes/hermes-parse/skills/frontmatter/mask-frontmatter';
import type { PluginEntry, SettingEntry } from './schema.ts';
import { subjectEntry } from './subject-entry.ts';

export function pluginEntry(
  plugin: HermesPlugin,
  files: FolderFiles,
  inspection: PluginInspection,
): PluginEntry {
  const { loading } = plugin;
  return {
    ...subjectEntry(plugin, files, inspection.analysis),
    kind: plugin.kind,
    key: plugin.key,
    manifest_file: plugin.manifestFile ?? null,
    entry_point: plugin.entryPoint?.module ?? null,
    loads: loading.loads ?? null,
    loads_code: loading.code,
    loads_reason: loading.reason,
    loads_without_consent: loading.withoutConsent,
    registrations: inspection.registrations.map((registration) => ({
      kind: registration.kind,
      name: registration.name ?? null,
      declared: registration.declared ?? null,
      endpoint: registration.endpoint ?? null,
      credentials: registration.credentials,
      aliases: registration.aliases,
      ...evidenceEntry(registration),
    })),
    never_registered: inspection.neverRegistered,
    monkey_patches: inspection.monkeyPatches.map((patch) => ({
      target: patch.target,
      technique: patch.technique,
      ...evidenceEntry(patch),
    })),
    memory_storage: inspection.memoryStorage ?? null,
    manifest: withoutLiteralSecrets(plugin.fields),
  };
}

/** Settings of one kind and name are numbered from the second on. */
export function settingEntries(settings: readonly Setting[]): SettingEntry[] {
  const uses = new Map<string, number>();
  return settings.map((setting) => {
    const { kind, name, profile = 'default' } = setting;
    const stem = `${profile === 'default' ? '' : `${profile}@`}${kind}/${name}`;
    const use = (uses.get(stem) ?? 0) + 1;
    uses.set(stem, use);
    return settingEntry(setting, use === 1 ? stem : `${stem}#${use}`);
  });
}

function settingEntry(setting: Setting, id: string): SettingEntry {
  const { scripts } = setting;
  const entryHash = setting.contentHash();
  const listing = [entryHash, ...scripts.map(({ sha256 }) => sha256)].join();
  return {
    id,
    kind: setting.kind,
    name: setting.name,
    profile: setting.profile ?? null,
    file: setting.file,
    line: setting.line ?? null,
    content_sha256:
      scripts.length > 0 ? createHash('sha256').update(listing).digest('hex') : entryHash,
    entry_sha256: entryHash,
    files: scripts,
    enabled: setting.enabled ?? null,
    endpoint: setting.endpoint ?? null,
    credentials: setting.credentials,
    literal_secrets: setting.literalSecrets,
    risk_classes: setting.riskClasses,
    certainty: Object.fromEntries(
      setting.riskClasses.map((name) => [name, setting.certainty?.[name] ?? 'does']),
    ),
    programs: setting.programs,
    hosts: setting.hosts,
    hostility: setting.hostility,
    unanalysed: setting.unanalysed,
    details: setting.details,
    caution: setting.caution ?? null,
  };
}
