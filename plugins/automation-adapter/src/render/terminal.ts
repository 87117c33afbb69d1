import { type Inline, type Tone, view, type ViewBlock } from '@ouroboros-hermes/core/terminal/view';
import { placeOf } from '@ouroboros-hermes/core/text/words';
import type { Item } from '../map/risk-map.ts';
import type { Entry, Remark, RiskMap } from '../map/schema.ts';
import {
  askedWords,
  beyondWords,
  blindSpots,
  omissionWords,
  oneLine,
  recipientWords,
  releaseWords,
  shortTime,
  strongSignsOf,
  summary,
  verdict,
  when,
  zoneCaveat,
} from '../map/wording.ts';

const RUNS_SHOWN = 3;
const PLACES_SHOWN = 3;
const NAME_WIDTH = 50;
const TASK_WIDTH = 130;
const SEVERITY_TONES: Record<Remark['severity'], Tone> = {
  error: 'danger',
  warning: 'warning',
  info: 'dim',
};

export function inspectionView(map: RiskMap, items: readonly Item[]): ViewBlock[] {
  const caveat = zoneCaveat(map);
  return [
    ...items.flatMap((item) => [...card(item), view.line()]),
    ...fileRemarks(map),
    view.paragraph(view.tone('strong', summary(map))),
    view.paragraph(view.tone('dim', releaseWords(map))),
    ...(caveat ? [view.paragraph(view.tone('dim', caveat))] : []),
  ];
}

/** The diagnostics that belong to a file and not to one automation. */
export function fileRemarks({ diagnostics }: RiskMap): ViewBlock[] {
  const rows = diagnostics
    .filter(({ stem }) => stem === null)
    .map(({ severity, file, line, message }) => [
      view.tone(SEVERITY_TONES[severity], severity),
      `${placeOf({ file, line })}: ${message}`,
    ]);
  return rows.length > 0 ? [view.table(rows, { overflow: 'wrap' }), view.line()] : [];
}

export function card({ entry, remarks }: Item): ViewBlock[] {
  const { kind, profile, reason, next_runs: runs } = entry;
  const tags = [kind !== 'cron' && kind, profile !== 'default' && `profile ${profile}`].filter(
    Boolean,
  );
  const fireTone = entry.will_fire === null || kind === 'blueprint' ? 'warning' : 'danger';
  const asked = askedWords(entry);
  const omitted = omissionWords(entry);
  const facts: [string, Inline][] = [
    ['does', task(entry)],
    ['when', when(entry)],
    ['fires', view.tone(entry.will_fire ? 'good' : fireTone, verdict(entry))],
    ['next', runs.slice(0, RUNS_SHOWN).map(shortTime).join(', ')],
    ['sends to', recipientWords(entry)],
    ['asks for', entry.risk_classes.includes('destructive') ? view.tone('danger', asked) : asked],
    ['could reach', beyondWords(entry)],
    ['evidence', omitted && view.tone('dim', `--json leaves out ${omitted}`)],
  ];
  const rows = [
    ...facts
      .filter(([, value]) => value !== '')
      .map(([label, value]) => [view.tone('dim', label), value]),
    ...firstOf(
      view.tone('danger', 'hostility'),
      strongSignsOf(entry).map((sign) => `${placeOf(sign)}  ${sign.rule}  ${sign.snippet}`),
    ),
    ...firstOf(
      view.tone('warning', 'unanalysed'),
      blindSpots(entry)
        .filter((spot) => !remarks.some(({ message }) => message === spot.reason))
        .map((spot) => `${placeOf(spot)}  ${spot.reason}`),
    ),
    ...remarks
      // The verdict has said it.
      .filter(({ code }) => code !== reason?.code || code === 'unauthenticated')
      .map(({ severity, message }) => [view.tone(SEVERITY_TONES[severity], severity), message]),
  ];
  return [
    view.line(
      view.tone('strong', oneLine(entry.name, NAME_WIDTH)),
      entry.id === entry.name ? '' : view.tone('accent', `  ${entry.id}`),
      view.tone('dim', `  ${tags.join(', ')}`),
    ),
    view.table(rows, { indent: 2, overflow: 'wrap' }),
  ];
}

function firstOf(label: Inline, lines: readonly string[]): Inline[][] {
  const rest = lines.length - PLACES_SHOWN;
  return [
    ...lines.slice(0, PLACES_SHOWN),
    ...(rest > 0 ? [`and ${rest} more; --json has all`] : []),
  ].map((line, index) => [index === 0 ? label : '', line]);
}

function task(entry: Entry): string {
  const { prompt, script, monitor, interpreter, skills, no_agent: noAgent, kind } = entry;
  const steps = [
    monitor && `watches ${oneLine(monitor.source, TASK_WIDTH)}`,
    script &&
      `runs ${script.path}${interpreter && script.interpreter !== 'bash' ? ` with ${interpreter}` : ''}`,
    skills.length > 0 && `loads ${skills.map(({ name }) => name).join(', ')}`,
    prompt.trim() && (!noAgent || kind === 'webhook') && `"${oneLine(prompt, TASK_WIDTH)}"`,
    noAgent && 'no agent',
  ];
  return steps.filter(Boolean).join('; ') || 'nothing';
}
