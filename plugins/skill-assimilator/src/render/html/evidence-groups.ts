import { placeOf } from '@ouroboros-hermes/core/text/words';
import type { RiskClass } from '@ouroboros-hermes/hermes-parse';
import { lineCount, omissionWords } from '../../map/line-count.ts';
import { ONLY_SHOWN, opinionWords, remarksOf } from '../../map/opinion-wording.ts';
import type { EffectEntry, PluginEntry, SettingEntry, SkillEntry } from '../../map/schema.ts';
import { registeredName, spaced } from '../../map/surface-wording.ts';
import { isPlugin, RISK_WORDS, type Subject } from '../../map/wording.ts';
import { strongSigns } from '../../review/subjects.ts';
import type { EvidenceGroup, Quote } from './page-data.ts';

type Cited = { file: string; line: number | null } & Partial<
  Pick<EffectEntry, 'rule' | 'snippet' | 'caveat' | 'full_text' | 'effect' | 'more'>
>;

const NOTHING_FOUND =
  'Nothing in its files was read as a command, a write or a use of the network. That is no proof that it is harmless.';

export function subjectEvidence(subject: Subject): EvidenceGroup[] {
  const { findings, other_effects: effects, hostility } = subject;
  const unanalysed = subject.unanalysed.map((each) => ({ ...each, caveat: each.reason }));
  const evidenceOf = (name: RiskClass): Cited[] => {
    const own = findings.filter((finding) => finding.class === name);
    // Runnable content that could not be analysed counts as shell execution.
    const isInferred = name === 'shell_execution' && own.length === 0;
    return isInferred ? unanalysed.filter(({ runnable }) => runnable) : own;
  };
  const scoped = effects.filter(({ scopes }) => scopes.length > 0);
  const weak = [...hostility, ...effects].filter(({ confidence }) => confidence === 'low');
  return [
    ...aside('hostility', 'Signs of hostility', strongSigns(hostility)),
    ...verdicts(subject, evidenceOf),
    ...(isPlugin(subject) ? pluginEvidence(subject) : opinionEvidence(subject)),
    ...aside('scopes', 'Also needs a scope for', scoped),
    ...aside('unanalysed', 'Not analysed', unanalysed),
    ...aside('weak', 'Weak evidence, not counted', weak),
  ];
}

/** A map never quotes a setting's command, so its evidence is a place. */
export function settingEvidence(setting: SettingEntry): EvidenceGroup[] {
  const { file, line, programs, files = [] } = setting;
  const run = [...programs, ...files.map(({ path }) => path)];
  const caveat = 'its command is not quoted, since it may hold a secret';
  const signs = strongSigns(setting.hostility).map(({ rule }) => ({ file, line, rule }));
  const unanalysed = setting.unanalysed.map(({ reason }) => ({ file, line, caveat: reason }));
  return [
    ...aside('hostility', 'Signs of hostility', signs),
    ...verdicts(setting, () => [{ file, line, snippet: run.join(', '), caveat }]),
    ...aside('unanalysed', 'Not analysed', unanalysed),
  ];
}

function pluginEvidence(plugin: PluginEntry): EvidenceGroup[] {
  const patched = plugin.monkey_patches.map((patch) => ({
    ...patch,
    rule: patch.target,
    caveat: patch.technique,
  }));
  const registered = plugin.registrations.map((each) => ({
    ...each,
    rule: `${spaced(each.kind)} ${registeredName(each)}`,
    caveat: each.declared === false ? 'not in its manifest' : null,
  }));
  const absent = plugin.never_registered.map(({ kind, name, field, line }) => ({
    file: plugin.manifest_file ?? '',
    line,
    rule: field,
    snippet: `${spaced(kind)} ${name}`,
  }));
  return [
    ...aside('patches', 'Patches Hermes', patched),
    ...aside('registers', 'Registers', registered),
    ...aside('declared', 'Declared, but not seen to be registered', absent),
  ];
}

function opinionEvidence({ opinion }: SkillEntry): EvidenceGroup[] {
  if (!opinion) return [];
  const cited = remarksOf(opinion).map(({ title, place, quote, reason }) => ({
    file: place,
    line: null,
    snippet: quote,
    rule: title,
    caveat: reason,
  }));
  const note = `By ${opinionWords(opinion)} ${ONLY_SHOWN}`;
  return [{ ...groupOf('opinion', "A model's second opinion", cited), note }];
}

/** The gravest first. */
function verdicts(
  entry: Pick<Subject, 'risk_classes' | 'certainty'>,
  evidenceOf: (name: RiskClass) => Cited[],
): EvidenceGroup[] {
  return entry.risk_classes.toReversed().map((name) => ({
    ...groupOf(name, RISK_WORDS[name].long, evidenceOf(name)),
    certainty: entry.certainty[name] ?? 'may',
    ...(name === 'read_only_guidance' && { note: NOTHING_FOUND }),
  }));
}

/** Evidence that supports no verdict, if there is any. */
function aside(id: string, title: string, evidence: readonly Cited[]): EvidenceGroup[] {
  return evidence.length > 0 ? [groupOf(id, title, evidence)] : [];
}

/** A line is listed once, and a text on it once, with all the rules that matched. */
function groupOf(id: string, title: string, evidence: readonly Cited[]): EvidenceGroup {
  const lines = new Map<string, Quote[]>();
  for (const cited of evidence) {
    const { snippet = '', full_text: fullText } = cited;
    const basis = [cited.rule, cited.caveat].filter(Boolean).join(' · ');
    const quotes = lines.get(placeOf(cited)) ?? [];
    lines.set(placeOf(cited), quotes);
    const same = quotes.find(([text, , full]) => text === snippet && full === fullText);
    if (!same) quotes.push(fullText === undefined ? [snippet, basis] : [snippet, basis, fullText]);
    else if (!same[1].includes(basis)) same[1] += `; ${basis}`;
  }
  const note = omissionWords(evidence);
  return { id, title, certainty: null, count: lineCount(evidence), lines: [...lines], note };
}
