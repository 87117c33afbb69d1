import type { PluginEntry } from './schema.ts';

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
