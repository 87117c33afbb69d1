import { RISK_CLASSES } from '@ouroboros-hermes/hermes-parse/effects/risk-classes';
import type { ReportingDescriptor, Result } from 'sarif';
import { RISK_WORDS } from '../../map/wording.ts';

export interface SarifRule {
  id: string;
  summary: string;
  help: string;
  level: Result.level;
}

const CLASS_HELP =
  'An agent that follows this skill, or a Hermes that loads this plugin or setting, does this. It is a capability, not an accusation. Read the cited lines, and waive it with a reason if it is intended.';

const CLASS_LEVELS: Record<string, Result.level> = {
  credentialed_mutation: 'warning',
  destructive: 'error',
};

export const SARIF_RULES: readonly SarifRule[] = [
  ...RISK_CLASSES.map((id) => ({
    id,
    summary: RISK_WORDS[id].long,
    help: CLASS_HELP,
    level: CLASS_LEVELS[id] ?? 'note',
  })),
  {
    id: 'new',
    summary: 'Can do more than when it was reviewed',
    help: 'Review what it gained since the earlier capability map, then write that map again.',
    level: 'warning',
  },
  {
    id: 'hostility',
    summary: 'Shows signs of hiding what it does',
    help: 'Read the cited lines, and look for an innocent reason before you use it.',
    level: 'error',
  },
  {
    id: 'unanalysed',
    summary: 'Has runnable content that could not be analysed',
    help: 'What this content does is unknown, so the risk classes may be too few. Read it yourself.',
    level: 'note',
  },
  {
    id: 'unread',
    summary: 'Has content that was not read',
    help: 'Make the content readable, or inspect it by its real path.',
    level: 'warning',
  },
  {
    id: 'lapsed_waiver',
    summary: 'Has a waiver that no longer applies',
    help: 'The content changed or the date passed. Review it again, then renew or delete the waiver.',
    level: 'warning',
  },
];

export function diagnosticRule(code: string): SarifRule {
  return {
    id: `diagnostic/${code}`,
    summary: `Diagnostic: ${code.replaceAll('_', ' ')}`,
    help: 'Hermes, or this inspection, cannot read the file as it was meant. The message has the cause.',
    level: 'warning',
  };
}

export function descriptorOf({ id, summary, help, level }: SarifRule): ReportingDescriptor {
  return {
    id,
    shortDescription: { text: summary },
    fullDescription: { text: `${summary}.` },
    help: { text: help },
    defaultConfiguration: { level },
  };
}
