// A lock is sorted lines of `KIND ID KEY: VALUE...`, so that each line of a diff names its subject.
import type { Capabilities } from '../../map/review-schema.ts';

export const LOCK_VERSION = '1.0';

/** The key of each facet. Risk classes are listed under their certainty instead. */
export const FACET_KEYS = {
  permissions: 'scopes',
  hosts: 'hosts',
  secrets: 'secrets',
  external_tools: 'programs',
  hermes_tools: 'tools',
  hermes_changes: 'changes',
  registrations: 'registers',
  monkey_patches: 'patches',
  hostility: 'hostility',
  unanalysed: 'unanalysed',
  state: 'state',
} as const satisfies Record<Exclude<keyof Capabilities, 'risk_classes'>, string>;

export const OWN_KEYS = [
  'sha256',
  'does',
  'may',
  'name',
  'profile',
  'executable',
  'disabled',
  'spares',
  'default',
] as const;

export type LockKey = (typeof OWN_KEYS)[number] | (typeof FACET_KEYS)[keyof typeof FACET_KEYS];

/** The name that a lock need not spell out. */
export function impliedName(kind: string, id: string): string {
  return kind === 'setting' ? id.replace(/#\d+$/, '') : (id.split(/[/:]/).at(-1) ?? id);
}
