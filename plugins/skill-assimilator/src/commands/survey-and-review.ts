import type { CommandContext, ViewBlock } from '@ouroboros-hermes/core';
import { EXIT, type ExitCode } from '@ouroboros-hermes/core/errors';
import type { CapabilityMap } from '../map/schema.ts';
import type { Selection } from '../survey/select.ts';
import { survey } from '../survey/survey.ts';
import type { ReviewOptions } from '../review/options.ts';

/** The capability map, with a `review` if one was asked for. Only then is the review's code loaded. */
export async function surveyAndReview(
  selection: Selection,
  options: ReviewOptions,
  context: CommandContext,
): Promise<CapabilityMap> {
  const { against, failOn, waivers } = options;
  if (against === undefined && waivers === undefined && failOn.length === 0)
    return survey(selection, context);
  const review = (await import('../review/review.ts')).prepareReview(options, context);
  return review(await survey(selection, context), selection.isNarrowed);
}

export function exitCodeOf({ review }: CapabilityMap): ExitCode {
  return review?.passed === false ? EXIT.failOnMatched : EXIT.done;
}

export async function reviewBlocks(map: CapabilityMap): Promise<ViewBlock[]> {
  return map.review
    ? (await import('../render/terminal/review.ts')).reviewView(map, map.review)
    : [];
}
