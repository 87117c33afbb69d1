import type { CommandContext, CommandResult } from '@ouroboros-hermes/core';
import { displayPath } from '@ouroboros-hermes/core/host/host';
import { view } from '@ouroboros-hermes/core/terminal/view';
import { shellCommand } from '@ouroboros-hermes/core/text/shell';
import { filtered, filtersOf } from '../map/filters.ts';
import { NO_GUARANTEE, onlySubjectOf, releaseWords } from '../map/wording.ts';
import { exitCodeOf, type MapOptions, reviewBlocks, surveyAndReview } from './survey-and-review.ts';
import { nextStep } from '../survey/next-step.ts';
import { select, type Target } from '../survey/select.ts';
import { contentsView } from '../render/terminal/contents.ts';
import { diagnosticsView } from '../render/terminal/diagnostics.ts';
import { opinionsView } from '../render/terminal/opinions.ts';
import { triageView } from '../render/terminal/triage.ts';

const DIAGNOSTICS_SHOWN = 10;

export async function inspect(
  input: Target & MapOptions & { all: boolean; show: string[] },
  context: CommandContext,
): Promise<CommandResult> {
  const show = filtersOf(input.show);
  const selection = await select(input, context);
  const map = await surveyAndReview(selection, input, context);
  const shown = filtered(map, show);
  // A command that is suggested shows the same verdicts and opinions as this one.
  const flags = [
    ...(input.hermesVersion ? ['--hermes-version', input.hermesVersion] : []),
    ...(map.opinions ? ['--opinions', map.opinions.file] : []),
  ];
  const next = nextStep(selection, { ...map, attention: shown.attention }, flags, context);
  const place = displayPath(map.source.path, context.host);
  context.audit.answer({ downstream: next });

  const rules = view.paragraph(view.tone('dim', `Read ${releaseWords(map)}.`));
  const opinions = opinionsView(map, input.all, (onlySubjectOf(map) ? map : shown).skills);
  const review = await reviewBlocks(map);
  const isBrief = !input.all && show.length === 0;
  // Asked what changed, the answer is not to be buried under all that did not.
  if (map.review?.against && isBrief) {
    return {
      document: map,
      exitCode: exitCodeOf(map),
      view: () => [
        rules,
        ...diagnosticsView(map.diagnostics, DIAGNOSTICS_SHOWN),
        ...opinions,
        ...review,
      ],
    };
  }

  if (isBrief && !onlySubjectOf(map)) {
    const command = `${context.program} ${shellCommand('inspect', place, ...flags)}`;
    return {
      document: map,
      exitCode: exitCodeOf(map),
      view: () => [...triageView(map, place, command), ...review],
    };
  }

  const contents = await contentsView(map, place, { all: input.all, show });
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
