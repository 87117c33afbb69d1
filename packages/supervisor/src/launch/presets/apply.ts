import { inTableOrder } from '../../terms/grant.ts';
import { isAmong } from '../../terms/hosts.ts';
import type { SandboxMode, Settings } from '../../terms/settings.ts';
import type { Preset } from './store.ts';

/** Leaves only what both the settings and the preset allow. */
export function applyPreset(settings: Settings, preset: Preset): Settings {
  const { only, deny, tools, hosts = null } = settings.narrowing;
  const isOneOf = (item: string, list: readonly string[]): boolean => list.includes(item);
  const isMatched = (item: string, patterns: readonly string[]): boolean =>
    patterns.some(
      (each) => each === item || (each.endsWith('*') && item.startsWith(each.slice(0, -1))),
    );
  return {
    ...settings,
    narrowing: {
      only: common(only, preset.only, isOneOf),
      deny: inTableOrder([...deny, ...preset.deny]),
      tools: common(tools, preset.tools, isMatched),
      hosts: common(hosts, preset.hosts, isAmong) ?? undefined,
    },
    sandbox: stricter(settings.sandbox, preset),
  };
}

function stricter(mode: SandboxMode, preset: Preset): SandboxMode {
  if (mode === 'strict' || preset.sandbox_strict) return 'strict';
  return preset.sandbox_required ? 'required' : mode;
}

/** Null stands for everything. */
function common<Item extends string>(
  first: Item[] | null,
  second: Item[] | null,
  isCovered: (item: Item, list: readonly Item[]) => boolean,
): Item[] | null {
  if (first === null || second === null) return first ?? second;
  const both = [...first, ...second].filter(
    (item) => isCovered(item, first) && isCovered(item, second),
  );
  return [...new Set(both)];
}
