import type { Analysis, Effect, HostileSign, Unanalysed } from '../../effects/analysis.ts';
import { type RiskClass, riskClassesOf } from '../../effects/risk-classes.ts';
import { scopesOf } from '../../effects/derive-scopes.ts';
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
  /** It is a skill that only may destroy, which is no ground for that scope. */
  onlyMayDestroy?: boolean;
}

export interface Risk extends Conduct {
  riskClasses: RiskClass[];
  scopes: Scope[];
  digests: string[];
}

/** Keeps the first evidence for each rule and effect, so that a large skill does not drown a job. */
export function conductOf(analysis: Analysis, folder = ''): Conduct {
  const { effects, unanalysed, hostility, variables, hosts } = analysis;
  const first = new Map<string, Effect>();
  for (const effect of effects) {
    const key = `${effect.rule} ${effect.kind} ${effect.service} ${effect.carriesMutation}`;
    if (effect.confidence !== 'low' && !first.has(key))
      first.set(key, { ...effect, file: folder + effect.file });
  }
  return {
    effects: [...first.values()],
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
  return {
    effects,
    unanalysed,
    onlyMayDestroy: destroyers.length > 0 && destroyers.every((part) => part.onlyMayDestroy),
    hostility: parts.flatMap((part) => part.hostility),
    secrets: [...new Set(parts.flatMap((part) => part.secrets))].sort(),
    hosts: [...new Set(parts.flatMap((part) => part.hosts))].sort(),
    digests: parts.flatMap((part) => part.digests ?? []),
    riskClasses: riskClassesOf({ effects, unanalysed }),
    scopes: scopesOf({
      effects: parts.flatMap(({ effects: own, onlyMayDestroy }) =>
        own.filter(({ kind }) => !onlyMayDestroy || kind !== 'destructive'),
      ),
    }),
  };
}
