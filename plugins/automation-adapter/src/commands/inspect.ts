import type { CommandContext, CommandResult } from '@ouroboros-hermes/core';
import { EXIT } from '@ouroboros-hermes/core/errors';
import { shellCommand } from '@ouroboros-hermes/core/text/shell';
import type { ReviewOptions } from '../map/review/options.ts';
import { prepareReview } from '../map/review/review.ts';
import { itemsOf, riskMapOf } from '../map/risk-map.ts';
import { reviewView } from '../render/review.ts';
import { fileRemarks, inspectionView } from '../render/terminal.ts';
import { type JobSelection, takeSurvey } from '../survey.ts';

export function inspect(
  input: JobSelection & ReviewOptions,
  context: CommandContext,
): CommandResult {
  const isReviewed = input.against !== undefined || input.failOn.length > 0;
  const reviewer = isReviewed ? prepareReview(input, context) : undefined;
  const survey = takeSurvey(input, context);
  const items = itemsOf(survey);
  const map = riskMapOf(survey, items, context);
  const command = `${context.program} ${shellCommand('import', survey.source.path, '--out', 'cron-review')}`;
  context.audit.answer({ downstream: [{ command, reason: 'Draft a Seed for each automation.' }] });
  const review = reviewer?.(map);
  if (!review) return { document: map, view: () => inspectionView(map, items) };
  return {
    document: { ...map, review },
    exitCode: review.passed === false ? EXIT.failOnMatched : EXIT.done,
    // Asked what changed, the answer is not to be buried under all that did not.
    view: () => [
      ...(review.against ? fileRemarks(map) : inspectionView(map, items)),
      ...reviewView(map, review),
    ],
  };
}
