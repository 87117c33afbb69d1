import { changeWords, comparisonWords, verdictWords } from '@ouroboros-hermes/core/command/review';
import { type Inline, type Tone, view, type ViewBlock } from '@ouroboros-hermes/core/terminal/view';
import { placeOf } from '@ouroboros-hermes/core/text/words';
import { type Capabilities, type Change, FACETS, type Review } from '../map/review/schema.ts';
import type { Entry, RiskMap } from '../map/schema.ts';
import { blindSpots, oneLine, strongSignsOf } from '../map/wording.ts';

type Named = Pick<Change, 'kind' | 'id' | 'profile'>;

const NAME_WIDTH = 50;
const FACET_WORDS: Partial<Record<keyof Capabilities, string>> = {
  risk_classes: 'classes',
  hermes_changes: "changes Hermes's",
  permissions: 'scopes',
  recipients: 'sends to',
  reach: 'could reach',
};

/** The changes and then the verdict, which is the last thing in a CI log. */
export function reviewView(map: RiskMap, review: Review): ViewBlock[] {
  const keyOf = ({ kind, profile, id }: Named): string => [kind, profile, id].join();
  const all = [...map.jobs, ...map.webhooks, ...map.blueprints];
  const entries = new Map(all.map((entry) => [keyOf(entry), entry]));
  const label = (subject: Named): string => labelOf(subject, entries.get(keyOf(subject)));
  const { against, failures, unread, passed } = review;
  const verdict = verdictWords(review);
  return [
    ...(against ? [view.line(view.tone('strong', comparisonWords(against)))] : []),
    ...(against?.changes ?? []).flatMap((change) => [
      view.line(`  ${label(change)} `, view.tone('accent', `(${changeWords(change)})`)),
      view.table([...rows('+', 'danger', change.gained), ...rows('-', 'good', change.lost)], {
        indent: 4,
        overflow: 'wrap',
      }),
    ]),
    ...(verdict ? [view.line(), view.line(view.tone(passed ? 'good' : 'danger', verdict))] : []),
    ...failures.flatMap((failure) => [
      view.line(`  ${label(failure)}`),
      view.table(
        failure.conditions.map((condition) => [
          view.tone('danger', condition),
          ...groundOf(entries.get(keyOf(failure)), condition),
        ]),
        { indent: 4 },
      ),
    ]),
    ...unread.map((place) => view.line(`  Not read: ${place}`)),
  ];
}

function labelOf({ kind, id, profile }: Named, entry: Entry | undefined): string {
  return [
    `${kind === 'cron' ? 'job' : kind} ${id}`,
    entry && !entry.name.endsWith(id) && `"${oneLine(entry.name, NAME_WIDTH)}"`,
    profile && profile !== 'default' && `of profile ${profile}`,
  ]
    .filter(Boolean)
    .join(' ');
}

function rows(sign: string, tone: Tone, capabilities: Capabilities): Inline[][] {
  return FACETS.filter((facet) => capabilities[facet].length > 0).map((facet) => [
    view.tone(tone, `${sign} ${FACET_WORDS[facet] ?? facet}`),
    capabilities[facet].join(', '),
  ]);
}

function groundOf(entry: Entry | undefined, condition: string): [place: string, text: string] {
  if (!entry || condition === 'new') return [entry ? placeOf(entry) : '', ''];
  const [first] = [
    ...(condition === 'hostility' ? strongSignsOf(entry) : []),
    ...entry.findings.filter((finding) => finding.class === condition),
    ...blindSpots(entry).map((spot) => ({ ...spot, snippet: spot.reason })),
  ];
  return [placeOf(first ?? entry), first?.snippet ?? ''];
}
