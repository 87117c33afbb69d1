import { CommandError } from '@ouroboros-hermes/core/errors';
import { RISK_CLASSES, type RiskClass } from '@ouroboros-hermes/hermes-parse/effects/risk-classes';
import type { CapabilityMap, PluginEntry, SettingEntry, SkillEntry } from './schema.ts';

/** What `--show` takes. */
export const FILTERS = [
  ...RISK_CLASSES,
  'does',
  'bundled',
  'hub',
  'edited',
  'agent',
  'job',
  'skills',
  'plugins',
  'settings',
] as const;

export type Filter = (typeof FILTERS)[number];

export function filtersOf(lists: readonly string[]): Filter[] {
  const words = lists.flatMap((list) => list.toLowerCase().split(/[\s,]+/)).filter(Boolean);
  const filters = FILTERS.filter((filter) => words.includes(filter));
  const unknown = words.find((word) => !filters.some((filter) => filter === word));
  if (unknown !== undefined)
    throw new CommandError(
      'usage',
      `--show does not know "${unknown}". It takes ${FILTERS.join(', ')}.`,
    );
  return filters;
}

type Entry = Pick<SettingEntry, 'risk_classes'> &
  Partial<Pick<SkillEntry, 'certainty' | 'came_from' | 'used_by_jobs' | 'origin'>>;

/** The skills, plugins and settings of which every word holds, and their part of the ranking. */
export function filtered(map: CapabilityMap, filters: readonly Filter[]): CapabilityMap {
  const kept = <Kept extends SkillEntry | PluginEntry | SettingEntry>(kind: Filter, all: Kept[]) =>
    all.filter((entry) => filters.every((word) => word === kind || holds(word, entry, filters)));
  const lists = {
    skill: kept('skills', map.skills),
    plugin: kept('plugins', map.plugins),
    setting: kept('settings', map.settings),
  };
  const ids = new Set(
    Object.entries(lists).flatMap(([kind, entries]) => entries.map(({ id }) => `${kind} ${id}`)),
  );
  return {
    ...map,
    skills: lists.skill,
    plugins: lists.plugin,
    settings: lists.setting,
    attention: map.attention.filter(({ kind, id }) => ids.has(`${kind} ${id}`)),
  };
}

function holds(word: Filter, entry: Entry, filters: readonly Filter[]): boolean {
  const { risk_classes: classes, certainty = {} } = entry;
  if (isRiskClass(word)) return classes.includes(word);
  if (word === 'job') return (entry.used_by_jobs ?? []).length > 0;
  if (word !== 'does') return (entry.came_from ?? entry.origin) === word;
  const named = filters.filter(isRiskClass);
  const isSure = (name: RiskClass): boolean => certainty[name] === 'does';
  return named.length > 0 ? named.every(isSure) : classes.some(isSure);
}

export function isRiskClass(word: string): word is RiskClass {
  return RISK_CLASSES.some((name) => name === word);
}
