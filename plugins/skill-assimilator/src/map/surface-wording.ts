import type { PluginEntry, SettingEntry } from './schema.ts';

type Registration = PluginEntry['registrations'][number];

const STORAGE = {
  local: 'local state',
  external: 'an external service',
  both: 'local state and an external service',
  unknown: 'a place that was not found',
};

export function spaced(code: string): string {
  return code.replaceAll('_', ' ');
}

export function loadsWord({ loads, loads_without_consent: unasked }: PluginEntry): string {
  if (loads === null) return 'unknown';
  if (!loads) return 'no';
  return unasked ? 'unasked' : 'yes';
}

export function registeredName({ kind, name }: Pick<Registration, 'kind' | 'name'>): string {
  if (name === null) return '(named at run time)';
  return kind === 'command' ? `/${name}` : name;
}

/** What its code registers, by kind. */
export function registeredBy({ registrations }: PluginEntry): [kind: string, Registration[]][] {
  const kinds = new Set(registrations.map(({ kind }) => kind));
  return [...kinds].map((kind) => [
    spaced(kind),
    registrations.filter((each) => each.kind === kind),
  ]);
}

/** What a plugin is and how it comes to run, by label. */
export function standingOf(plugin: PluginEntry): [label: string, text: string][] {
  const { entry_point: module, memory_storage: storage, manifest, registrations } = plugin;
  const endpoints = registrations.flatMap(({ endpoint }) => endpoint ?? []);
  const events = [manifest['events']].flat().filter((event) => typeof event === 'string');
  const rows: [string, string][] = [
    ['Kind', plugin.kind],
    ['Route', spaced(plugin.origin) + (module === null ? '' : ` ${module}`)],
    ['Loads', `${loadsWord(plugin)}. ${plugin.loads_reason}`],
    ['Events', plugin.kind === 'gateway-hook' ? events.join(', ') : ''],
    ['Endpoints', [...new Set(endpoints)].join(', ')],
    ['Memory in', storage === null ? '' : STORAGE[storage]],
  ];
  return rows.filter(([, text]) => text !== '');
}

export function settingLabel({ kind }: SettingEntry): string {
  return spaced(kind).replace('mcp', 'MCP');
}

/** All that is known of a setting but its name and its caution. */
export function settingFacts(setting: SettingEntry): string {
  const listed = (label: string, values: readonly string[]): string | false =>
    values.length > 0 && `${label} ${values.join(', ')}`;
  const details = Object.entries(setting.details).map(([key, value]) => {
    if (typeof value === 'boolean') return value ? spaced(key) : `no ${spaced(key)}`;
    return `${spaced(key)} ${[value].flat().join(', ')}`;
  });
  return [
    setting.enabled === false && setting.name !== 'off' && 'off',
    setting.endpoint,
    listed('runs', setting.programs),
    listed('contacts', setting.hosts),
    ...details,
    listed(
      'risk',
      setting.risk_classes.filter((name) => name !== 'shell_execution'),
    ),
    listed('secrets', setting.credentials),
    listed('secret written out in', setting.literal_secrets),
  ]
    .filter(Boolean)
    .join('; ');
}

/** What a reviewer should not miss, as sentences. Empty where there is nothing. */
export function settingCaution({ hostility, unanalysed, caution }: SettingEntry): string {
  const signs = hostility.filter(({ confidence }) => confidence !== 'low').map(({ rule }) => rule);
  return [
    signs.length > 0 && `Signs of hostility: ${[...new Set(signs)].join(', ')}.`,
    ...unanalysed.map(({ reason }) => `It ${reason}.`),
    caution,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Settings under the title of their profile, in order. */
export function settingGroups(settings: readonly SettingEntry[]): [string, SettingEntry[]][] {
  return [...new Set(settings.map(({ profile }) => profile))].map((profile) => [
    profile === null ? 'On offer to install' : `Settings of the profile ${profile}`,
    settings.filter((setting) => setting.profile === profile),
  ]);
}
