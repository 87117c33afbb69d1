import type { Scope } from '@ouroboros-hermes/hermes-parse';
import { BASIC_SCOPES, inTableOrder, matchesTool } from './grant.ts';
import { isAmong } from './hosts.ts';
import {
  CHAT_IDLE_SECONDS,
  LIMIT_FLAGS,
  type Limits,
  type Narrowing,
  type SandboxMode,
  type Settings,
} from './settings.ts';

/** What narrows a launch besides its flags, such as a preset or a policy. No key can add to a grant. */
export interface Bound extends Partial<Narrowing> {
  /** As the user knows it: a file, a flag or a name. */
  source: string;
  sandbox?: SandboxMode;
  limits?: Partial<Limits>;
}

const STRICTNESS: readonly SandboxMode[] = ['off', 'auto', 'required', 'strict'];

/** Leaves these scopes and no other, not even the basic ones. */
export function onlyScopes(source: string, only: Scope[]): Bound {
  return { source, only, deny: BASIC_SCOPES.filter((scope) => !only.includes(scope)) };
}

/** Leaves only what both the settings and the bound allow. */
export function withinBound(settings: Settings, bound: Bound): Settings {
  const { narrowing, sandbox } = settings;
  const limits = { ...settings.limits };
  for (const [name, most] of Object.entries(bound.limits ?? {}) as [keyof Limits, number][])
    limits[name] = Math.min(limitOf(name, limits) ?? most, most);
  const { sandbox: least = sandbox } = bound;
  return {
    ...settings,
    narrowing: {
      only: common(narrowing.only, bound.only, (scope, list) => list.includes(scope)),
      deny: inTableOrder([...narrowing.deny, ...(bound.deny ?? [])]),
      tools: common(narrowing.tools, bound.tools, matchesTool),
      hosts: common(narrowing.hosts, bound.hosts, isAmong) ?? undefined,
      toolless: narrowing.toolless ?? bound.toolless,
    },
    limits,
    sandbox: STRICTNESS.indexOf(least) > STRICTNESS.indexOf(sandbox) ? least : sandbox,
  };
}

/** Null is no limit. */
export function limitOf(name: keyof Limits, limits: Limits): number | null {
  return name === 'idle_seconds' ? (limits[name] ?? CHAT_IDLE_SECONDS) : limits[name];
}

/** The bound that holds a limit where it is, or else the flag that can move it. */
export function setterOf(
  name: keyof Limits,
  limits: Limits,
  bounds: readonly Bound[] = [],
): string {
  const setter = bounds.find((bound) => bound.limits?.[name] === limitOf(name, limits));
  return setter?.source ?? LIMIT_FLAGS[name];
}

/** No list stands for everything. */
function common<Item extends string>(
  first: Item[] | null | undefined,
  second: Item[] | null | undefined,
  isCovered: (item: Item, list: readonly Item[]) => boolean,
): Item[] | null {
  if (!first || !second) return first ?? second ?? null;
  const both = [...first, ...second].filter(
    (item) => isCovered(item, first) && isCovered(item, second),
  );
  return [...new Set(both)];
}
