import { type Inline, type Span, view, type ViewBlock } from '@ouroboros-hermes/core/terminal/view';
import { placeOf } from '@ouroboros-hermes/core/text/words';
import { isCircumstance } from '../../map/attention/reason.ts';
import { omissionWords } from '../../map/line-count.ts';
import type { CapabilityMap, EffectEntry, SkillEntry } from '../../map/schema.ts';
import {
  firstOf,
  flagsOf,
  needsOf,
  longRiskWords,
  ORIGIN_WORDS,
  scopeCaveats,
  type Subject,
} from '../../map/wording.ts';
import { RISK_TONES } from './tones.ts';

const FINDINGS_SHOWN = 5;
const NAMES_SHOWN = 16;

/** One skill, with the lines that its verdict rests on. */
export function evidenceView(skill: SkillEntry, map: CapabilityMap, all: boolean): ViewBlock[] {
  return [
    ...heading(skill),
    view.table(
      [
        ...verdictRows(skill),
        ...needRows(skill, all),
        ['In Hermes', standing(skill, map)],
        ...attentionRows(skill, map),
        ...caveatRows(skill),
      ],
      { overflow: 'wrap' },
    ),
    ...effectSections(skill, all),
  ];
}

export function effectSections(subject: Subject, all: boolean): ViewBlock[] {
  const limit = all ? Infinity : FINDINGS_SHOWN;
  const hostile = subject.hostility.filter(({ confidence }) => confidence !== 'low');
  const weak = [...subject.hostility, ...subject.other_effects].filter(
    ({ confidence }) => confidence === 'low',
  );
  const unanalysed = subject.unanalysed.map((content) => [placeOf(content), content.reason]);
  return [
    ...effectSection(view.tone('warning', 'Signs of hostility'), hostile, limit),
    ...subject.risk_classes.flatMap((name) =>
      effectSection(
        view.tone(RISK_TONES[name], longRiskWords(subject, name)),
        variedFirst(subject.findings.filter((finding) => finding.class === name)),
        limit,
      ),
    ),
    ...effectSection(
      view.tone('strong', 'Also needs a scope for'),
      subject.other_effects.filter(({ scopes }) => scopes.length > 0),
      limit,
    ),
    ...section(view.tone('warning', 'Not analysed'), unanalysed, limit),
    ...effectSection(view.tone('dim', 'Weak evidence, not counted'), weak, all ? Infinity : 2),
  ];
}

export function heading(subject: Subject): ViewBlock[] {
  return [
    view.line(
      view.tone('strong', subject.name),
      subject.version === null ? '' : ` ${subject.version}`,
    ),
    ...(subject.description ? [view.paragraph(subject.description)] : []),
    view.line(),
  ];
}

export function verdictRows({ risk_classes: classes, certainty }: Subject): Inline[][] {
  if (classes.includes('read_only_guidance')) return [['Risk', 'nothing found']];
  return Object.entries({ Does: 'does', May: 'may' }).flatMap(([label, tier]) => {
    const names = classes
      .filter((name) => certainty[name] === tier)
      .map((name, index) => [index === 0 ? '' : ', ', view.tone(RISK_TONES[name], name)]);
    return names.length > 0 ? [[label, names]] : [];
  });
}

export function caveatRows(subject: Subject): Inline[][] {
  return scopeCaveats(subject).map((caveat) => ['Note', caveat]);
}

export function needRows(subject: Subject, all: boolean): Inline[][] {
  return needsOf(subject).map(([label, values]) => {
    const { shown, more } = firstOf(values, all ? Infinity : NAMES_SHOWN);
    return [label, [shown.join(', '), more > 0 ? view.tone('dim', ` and ${more} more`) : '']];
  });
}

/** Why it is ranked, where its classes do not say it all. */
function attentionRows({ id, risk_classes: classes }: Subject, map: CapabilityMap): Inline[][] {
  const { reasons = [], codes = [] } = map.attention.find((entry) => entry.id === id) ?? {};
  const concerns = reasons.filter(
    (_, at) => !isCircumstance(codes[at]) && !classes.some((name) => name === codes[at]),
  );
  return concerns.length > 0 ? [['Attention', view.tone('warning', concerns.join('; '))]] : [];
}

function standing(skill: SkillEntry, { slash_commands: commands }: CapabilityMap): string {
  const { name, loads, unlisted_because: unlisted } = skill.hermes_view;
  const { came_from: origin = 'unknown' } = skill;
  const owned = commands.find(({ owner }) => owner.kind === 'skill' && owner.name === skill.id);
  const listing =
    name === null ? `not listed: ${unlisted?.replaceAll('_', ' ')}` : `listed as ${name}`;
  return [
    ...(loads
      ? [listing, owned ? `answers ${owned.command}` : 'no slash command']
      : ['will not load']),
    ...(origin === 'unknown' ? [] : [ORIGIN_WORDS[origin]]),
    ...flagsOf(skill),
  ].join('; ');
}

/** One finding of each rule before any rule's second, so that a short list shows the range. */
function variedFirst(findings: readonly EffectEntry[]): EffectEntry[] {
  const firsts = findings.filter(
    (finding) =>
      finding.confidence === 'high' &&
      findings.find(({ rule }) => rule === finding.rule) === finding,
  );
  return [...new Set([...firsts, ...findings])];
}

function effectSection(
  title: Span,
  effects: readonly (EffectEntry | SkillEntry['hostility'][number])[],
  limit: number,
): ViewBlock[] {
  // A line can have several effects. Of one that is not counted, one rule is enough.
  const seen = new Set<string>();
  const distinct = effects.filter((effect) => {
    const { confidence, rule, snippet, full_text: text = snippet } = effect;
    const key = `${placeOf(effect)} ${confidence === 'low' ? '' : rule} ${text}`;
    return !seen.has(key) && seen.add(key);
  });
  const rows = distinct.map((effect) => [
    placeOf(effect),
    view.tone('dim', effect.rule),
    [
      (limit === Infinity && effect.full_text) || effect.snippet,
      effect.caveat === null ? '' : view.tone('dim', ` (${effect.caveat})`),
    ],
  ]);
  const omission = omissionWords(effects);
  return [
    ...section(title, rows, limit),
    ...(omission === undefined ? [] : [view.line(view.tone('dim', `  ${omission}`))]),
  ];
}

export function section(title: Span, rows: readonly Inline[][], limit: number): ViewBlock[] {
  if (rows.length === 0) return [];
  const { shown, more } = firstOf(rows, limit);
  const rest =
    more > 0 ? [view.line(view.tone('dim', `  and ${more} more; --all shows them`))] : [];
  return [
    view.line(),
    view.line(title),
    view.table(shown, { indent: 2, overflow: limit === Infinity ? 'fold' : 'cut' }),
    ...rest,
  ];
}
