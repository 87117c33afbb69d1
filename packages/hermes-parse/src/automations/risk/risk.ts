import type { Analysis, Effect, HostileSign, Unanalysed } from '../../effects/analysis.ts';
import { certaintyOf } from '../../effects/certainty.ts';
import { type RiskClass, riskClassesOf } from '../../effects/risk-classes.ts';
import { scopesOf } from '../../effects/derive-scopes.ts';
import { countOmitted, lineKey } from '../../effects/scan/places.ts';
import type { Scope } from '../../scopes/scope-table.ts';

/** The part of an analysis that an automation's report needs. */
export interface Conduct {
  effects: Effect[];
  unanalysed: Unanalysed[];
  hostility: HostileSign[];
  /** By name. */
  secrets: string[];
  hosts: string[];
  /** Of the scripts and skills that it was read from. */
  digests?: string[];
  /** Of the whole analysis, where `effects` holds only a part of it. */
  certainty?: ReturnType<typeof certaintyOf>;
  /** It is a skill that only may destroy, which is no ground for that scope. */
  onlyMayDestroy?: boolean;
}

export interface Risk extends Conduct {
  riskClasses: RiskClass[];
  certainty: ReturnType<typeof certaintyOf>;
  scopes: Scope[];
  digests: string[];
}

/**
 * Keeps the first evidence for each rule and effect, so that a large skill does not drown a job.
 * Its `more` counts the rest.
 */
export function conductOf(analysis: Analysis, folder = ''): Conduct {
  const { effects, unanalysed, hostility, variables, hosts } = analysis;
  const rules = new Map<string, { effects: [Effect]; omitted: Set<string>; past: number }>();
  for (const effect of effects.filter(({ confidence }) => confidence !== 'low')) {
    const key = `${effect.rule} ${effect.kind} ${effect.service} ${effect.carriesMutation}`;
    const { more = 0, ...found } = { ...effect, file: folder + effect.file };
    const rule = rules.get(key);
    if (!rule) rules.set(key, { effects: [found], omitted: new Set(), past: more });
    else {
      rule.omitted.add(lineKey(found));
      rule.past += more;
    }
  }
  countOmitted([...rules.values()]);
  return {
    effects: [...rules.values()].map(({ effects: [{ more = 0, ...first }], past }) =>
      more + past > 0 ? { ...first, more: more + past } : first,
    ),
    certainty: certaintyOf(analysis),
    unanalysed: unanalysed.map((content) => ({ ...content, file: folder + content.file })),
    hostility: hostility.map((sign) => ({ ...sign, file: folder + sign.file })),
    secrets: variables.filter(({ secret }) => secret).map(({ name }) => name),
    hosts: hosts.map(({ name }) => name),
  };
}

/** Content that would run and that we could not read. */
export function unread(file: string, reason: string): Conduct {
  return {
    effects: [],
    unanalysed: [{ file, reason, runnable: true }],
    hostility: [],
    secrets: [],
    hosts: [],
  };
}

export function riskOf(parts: readonly Conduct[]): Risk {
  const effects = parts.flatMap((part) => part.effects);
  const unanalysed = parts.flatMap((part) => part.unanalysed);
  const destroyers = parts.filter((part) =>
    part.effects.some(({ kind }) => kind === 'destructive'),
  );
  const riskClasses = riskClassesOf({ effects, unanalysed });
  const certainties = parts.map((part) => part.certainty ?? certaintyOf(part));
  const isSure = (name: RiskClass): boolean => certainties.some((each) => each[name] === 'does');
  return {
    effects,
    unanalysed,
    onlyMayDestroy: destroyers.length > 0 && destroyers.every((part) => part.onlyMayDestroy),
    hostility: parts.flatMap((part) => part.hostility),
    secrets: [...new Set(parts.flatMap((part) => part.secrets))].sort(),
    hosts: [...new Set(parts.flatMap((part) => part.hosts))].sort(),
    digests: parts.flatMap((part) => part.digests ?? []),
    riskClasses,
    certainty: Object.fromEntries(riskClasses.map((name) => [name, isSure(name) ? 'does' : 'may'])),
    scopes: scopesOf({
      effects: parts.flatMap(({ effects: own, onlyMayDestroy }) =>
        own.filter(({ kind }) => !onlyMayDestroy || kind !== 'destructive'),
      ),
    }),
  };
}
