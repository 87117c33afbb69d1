import type {
  Analysis,
  Effect,
  Evidence,
  Mention,
} from '@ouroboros-hermes/hermes-parse/effects/analysis';
import { scopesOfEffect } from '@ouroboros-hermes/hermes-parse/effects/derive-scopes';
import { RISK_CLASSES, riskClassOf } from '@ouroboros-hermes/hermes-parse/effects/risk-classes';
import { lineCount } from './line-count.ts';
import type { EffectEntry, EvidenceEntry, SkillEntry } from './schema.ts';

const CONFIDENCES = ['high', 'medium', 'low'];

export function evidenceEntry({ rule, file, line, snippet }: Evidence): EvidenceEntry {
  return { rule, file, line, snippet };
}

export function mentionEntry(mention: Mention): EvidenceEntry & { name: string } {
  return { name: mention.name, ...evidenceEntry(mention) };
}

/** Parts the effects into those that give a risk class and the rest. */
export function effectEntries({
  effects,
}: Analysis): Pick<SkillEntry, 'findings' | 'other_effects' | 'evidence_lines'> {
  const entries: Pick<SkillEntry, 'findings' | 'other_effects'> = {
    findings: [],
    other_effects: [],
  };
  for (const effect of effects.toSorted(strongestFirst)) {
    const riskClass = riskClassOf(effect);
    if (riskClass) entries.findings.push({ class: riskClass, ...effectEntry(effect) });
    else entries.other_effects.push(effectEntry(effect));
  }
  const lines = RISK_CLASSES.map(
    (name) => [name, lineCount(entries.findings.filter((each) => each.class === name))] as const,
  );
  return { ...entries, evidence_lines: Object.fromEntries(lines.filter(([, total]) => total > 0)) };
}

function strongestFirst(left: Effect, right: Effect): number {
  return CONFIDENCES.indexOf(left.confidence) - CONFIDENCES.indexOf(right.confidence);
}

function effectEntry(effect: Effect): EffectEntry {
  return {
    // Written out: a spread followed by more keys is slow, and a tree has thousands of these.
    rule: effect.rule,
    file: effect.file,
    line: effect.line,
    snippet: effect.snippet,
    effect: effect.kind,
    scopes: scopesOfEffect(effect),
    service: effect.service ?? null,
    context: effect.context,
    confidence: effect.confidence,
    caveat: effect.caveat ?? null,
    ...(effect.fullText !== undefined && { full_text: effect.fullText }),
    ...(effect.more !== undefined && { more: effect.more }),
  };
}
