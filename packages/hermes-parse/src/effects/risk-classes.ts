import type { Analysis, Effect, EffectKind } from './analysis.ts';

export const RISK_CLASSES = [
  'read_only_guidance',
  'shell_execution',
  'filesystem_write',
  'network_access',
  'credentialed_mutation',
  'destructive',
] as const;

export type RiskClass = (typeof RISK_CLASSES)[number];

const CLASS_OF_KIND: Partial<Record<EffectKind, RiskClass>> = {
  execute: 'shell_execution',
  file_write: 'filesystem_write',
  network: 'network_access',
  remote_mutation: 'credentialed_mutation',
  destructive: 'destructive',
};

export function riskClassOf(effect: Effect): RiskClass | undefined {
  return effect.confidence === 'low' ? undefined : CLASS_OF_KIND[effect.kind];
}

/** Never empty. Runnable content that could not be read counts as `shell_execution`. */
export function riskClassesOf(analysis: Pick<Analysis, 'effects' | 'unanalysed'>): RiskClass[] {
  const found = new Set(analysis.effects.map(riskClassOf));
  if (analysis.unanalysed.some((content) => content.runnable)) found.add('shell_execution');
  const classes = RISK_CLASSES.filter((name) => found.has(name));
  return classes.length > 0 ? classes : ['read_only_guidance'];
}

/** What `--fail-on` takes. */
export const FAIL_ON_CONDITIONS = [
  ...RISK_CLASSES,
  'new',
  'hostility',
  'unanalysed',
  'unread',
] as const;
