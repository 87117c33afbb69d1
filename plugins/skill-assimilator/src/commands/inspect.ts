import type { CommandContext, CommandResult } from '@ouroboros-hermes/core';
import { displayPath } from '@ouroboros-hermes/core/host/host';
import { view } from '@ouroboros-hermes/core/terminal/view';
import { NO_GUARANTEE, releaseWords } from '../map/wording.ts';
import { exitCodeOf, type MapOptions, opinionBlocks, reviewBlocks, surveyAndReview } from './survey-and-review.ts';
import { nextStep } from '../survey/next-step.ts';
import { select, type Target } from '../survey/select.ts';
import { contentsView } from '../render/terminal/contents.ts';
import { diagnosticsView } from '../render/terminal/diagnostics.ts';

const DIAGNOSTICS_SHOWN = 10;

export async function inspect(
  input: Target & MapOptions & { all: boolean },
  context: CommandContext,
): Promise<CommandResult> {
  const selection = await select(input, context);
  const map = await surveyAndReview(selection, input, context);
  const next = nextStep(selection, map, context);
  const contents = await contentsView(map, displayPath(map.source.path, context.host), input.all);
  context.audit.answer({ downstream: next });

  const rules = view.paragraph(view.tone('dim', `Read ${releaseWords(map)}.`));
  const opinions = await opinionBlocks(map, input.all);
  const review = await reviewBlocks(map);
  // Asked what changed, the answer is not to be buried under all that did not.
  if (map.review?.against && !input.all) {
    return {
      document: map,
      exitCode: exitCodeOf(map),
      view: () => [rules, ...diagnosticsView(map.diagnostics, DIAGNOSTICS_SHOWN), ...opinions, ...review],
    };
  }

  return {
    document: map,
    exitCode: exitCodeOf(map),
    view: () => [
      ...contents(),
      ...opinions,
      ...diagnosticsView(map.diagnostics, input.all ? Infinity : DIAGNOSTICS_SHOWN),
      view.line(),
      rules,
      view.paragraph(view.tone('dim', NO_GUARANTEE)),
      ...next.flatMap(({ command, reason }) => [view.line(reason), view.line(`  ${command}`)]),
      ...review,
    ],
  };
}
