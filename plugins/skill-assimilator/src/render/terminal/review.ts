import { changeWords, comparisonWords, verdictWords } from '@ouroboros-hermes/core/command/review';
import { type Inline, type Tone, view, type ViewBlock } from '@ouroboros-hermes/core/terminal/view';
import { count, placeOf } from '@ouroboros-hermes/core/text/words';
import type { CapabilityMap } from '../../map/schema.ts';
import { firstOf } from '../../map/wording.ts';
import { grounds } from '../../review/grounds.ts';
import type { Change, Failure, Review } from '../../map/review-schema.ts';
import { facetsOf, labelOf, standingWords } from '../../review/wording.ts';

const FILES_SHOWN = 6;

/** The changes, the waivers and then the verdict, which is the last thing in a CI log. */
export function reviewView(map: CapabilityMap, review: Review): ViewBlock[] {
  const { against, waivers } = review;
  return [
    ...(against ? [view.line(), view.line(view.tone('strong', comparisonWords(against)))] : []),
    ...(against?.changes.flatMap(changeView) ?? []),
    ...(waivers.length > 0
      ? [view.line(), view.line(view.tone('strong', count(waivers.length, 'waiver')))]
      : []),
    ...waivers.flatMap((waiver) => [
      view.line(
        `  ${labelOf(waiver)} allows ${waiver.allow.join(', ')} `,
        view.tone(waiver.status === 'active' ? 'good' : 'warning', `(${standingWords(waiver)})`),
      ),
      view.table([[view.tone('dim', waiver.reason)]], { indent: 4, overflow: 'wrap' }),
    ]),
    ...verdictView(map, review),
  ];
}

function changeView(change: Change): ViewBlock[] {
  const rows = (sign: string, tone: Tone, facets: [string, string[]][]): Inline[][] =>
    facets.map(([label, values]) => [view.tone(tone, `${sign} ${label}`), values.join(', ')]);
  const { added, changed, removed } = change.files;
  const { shown, more } = firstOf(
    [
      ...changed,
      ...added.map((path) => `${path} (new)`),
      ...removed.map((path) => `${path} (gone)`),
    ],
    FILES_SHOWN,
  );
  const files = `${shown.join(', ')}${more > 0 ? ` and ${more} more` : ''}`;
  return [
    view.line(`  ${labelOf(change)} `, view.tone('accent', `(${changeWords(change)})`)),
    view.table(
      [
        ...rows('+', 'danger', facetsOf(change.gained)),
        ...rows('-', 'good', facetsOf(change.lost)),
        ...(change.status === 'changed' && files ? rows('~', 'dim', [['files', [files]]]) : []),
      ],
      { indent: 4, overflow: 'wrap' },
    ),
  ];
}

function verdictView(map: CapabilityMap, review: Review): ViewBlock[] {
  const verdict = verdictWords(review);
  if (verdict === undefined) return [];
  const { failures, unread, suggested_waivers: suggestion } = review;
  const unanalysed = [...map.skills, ...map.plugins, ...map.settings].filter((entry) =>
    entry.unanalysed.some(({ runnable }) => runnable),
  );
  const caveat = `Runnable content in ${unanalysed.length} of those inspected was not analysed; --fail-on unanalysed refuses it.`;
  const instruction = suggestion?.startsWith(' ')
    ? 'To accept these, add this to the waivers file and write a reason for each:'
    : 'To accept these, save this outside the skills, write a reason for each, and add --waivers FILE:';
  return [
    view.line(),
    view.line(view.tone(review.passed ? 'good' : 'danger', verdict)),
    ...failures.flatMap((failure) => failureView(failure, map)),
    ...unread.map((file) => view.line(`  ${file} was not read, and so cannot be waived.`)),
    ...(review.passed && unanalysed.length > 0 && !review.fail_on.includes('unanalysed')
      ? [view.paragraph(view.tone('dim', caveat))]
      : []),
    ...(suggestion === null
      ? []
      : [
          view.line(),
          view.paragraph(instruction),
          view.line(),
          view.passage(suggestion.trimEnd()),
        ]),
  ];
}

function failureView(failure: Failure, map: CapabilityMap): ViewBlock[] {
  const rows = failure.conditions.map((condition) => {
    const [first] = grounds(map, failure, condition);
    return [view.tone('danger', condition), first ? placeOf(first) : '', first?.snippet ?? ''];
  });
  return [view.line(`  ${labelOf(failure)}`), view.table(rows, { indent: 4 })];
}
