// `--against` and `--fail-on`, as far as they are the same for every kind of map.
import { CommandError } from '../errors.ts';
import { count } from '../text/words.ts';

type ReviewParameters = {
  against: { type: 'path'; placeholder: string; description: string };
  failOn: { type: 'string'; placeholder: string; multiple: true; description: string };
};

/** @param title What the earlier document is called, such as `risk map`. */
export function reviewOptions(title: string, conditions: readonly string[]): ReviewParameters {
  return {
    against: {
      type: 'path',
      placeholder: 'MAP',
      description: `Show what was gained or lost since this ${title} or handoff.`,
    },
    failOn: {
      type: 'string',
      placeholder: 'CLASS',
      multiple: true,
      description: `Exit 4 on any of these, with commas between: ${conditions.join(', ')}.`,
    },
  };
}

export function conditionsOf<Condition extends string>(
  { failOn, against }: { failOn: readonly string[]; against: string | undefined },
  known: readonly Condition[],
): Condition[] {
  const words = [...new Set(failOn.flatMap((list) => list.split(',')).map((word) => word.trim()))];
  const isKnown = (word: string): word is Condition => known.some((each) => each === word);
  const unknown = words.find((word) => !isKnown(word));
  if (unknown !== undefined)
    throw new CommandError('usage', `--fail-on takes ${known.join(', ')}; not "${unknown}".`);
  if (words.includes('new') && against === undefined)
    throw new CommandError('usage', '--fail-on new needs an earlier map: add --against MAP.');
  return words.filter(isKnown);
}

export function changeWords(change: { status: string; previous_id: string | null }): string {
  const { status, previous_id: previous } = change;
  if (previous === null) return status;
  return status === 'moved' ? `moved from ${previous}` : `${status}, was ${previous}`;
}

export function comparisonWords(against: {
  file: string;
  changes: readonly { status: string }[];
  unchanged: number;
}): string {
  const tally = new Map<string, number>();
  for (const { status } of against.changes) tally.set(status, (tally.get(status) ?? 0) + 1);
  const parts = [...tally, ['unchanged', against.unchanged]].map(
    ([status, amount]) => `${amount} ${status}`,
  );
  return `Against ${against.file}: ${parts.join(', ')}`;
}

/** Undefined without `--fail-on`. */
export function verdictWords(review: {
  passed: boolean | null;
  fail_on: readonly string[];
  failures: readonly unknown[];
  unread: readonly string[];
}): string | undefined {
  const { passed, failures, unread } = review;
  if (passed === null) return undefined;
  const flag = `--fail-on ${review.fail_on.join(',')}`;
  if (passed) return `Passed ${flag}`;
  const causes = [
    ...(failures.length > 0 ? [count(failures.length, 'match', 'matches')] : []),
    ...(unread.length > 0 ? [`${count(unread.length, 'place')} not read`] : []),
  ];
  return `Failed ${flag}: ${causes.join(', ')}`;
}
