import {
  type CommandContext,
  type CommandResult,
  displayPath,
  type NextCommand,
  shellCommand,
  view,
} from '@ouroboros-hermes/core';
import type { Skill } from '@ouroboros-hermes/hermes-parse';
import { NO_GUARANTEE } from '../map/wording.ts';
import {
  exitCodeOf,
  reviewBlocks,
  type ReviewOptions,
  surveyAndReview,
} from '../review/survey-and-review.ts';
import { select, type Target } from '../survey/select.ts';
import { diagnosticsView } from '../views/diagnostics.ts';
import { evidenceView } from '../views/evidence.ts';
import { overview } from '../views/overview.ts';

const DIAGNOSTICS_SHOWN = 10;

export async function inspect(
  input: Target & ReviewOptions & { all: boolean },
  context: CommandContext,
): Promise<CommandResult> {
  const selection = select(input, context);
  const map = await surveyAndReview(selection, input, context);
  const only = map.skills.length === 1 ? map.skills[0] : undefined;
  // The skill that can do the most is the one most worth a closer look.
  const widest = map.skills.reduce(
    (best, skill, index) =>
      skill.permissions.length > (map.skills[best]?.permissions.length ?? 0) ? index : best,
    0,
  );
  const example = selection.skills[widest];
  const next = example ? [nextStep(example, only !== undefined, context)] : [];
  context.audit.answer({ downstream: next });

  const review = await reviewBlocks(map);
  // Asked what changed, the answer is not to be buried under all that did not.
  if (map.review?.against && !input.all) {
    return {
      document: map,
      exitCode: exitCodeOf(map),
      view: () => [...diagnosticsView(map.diagnostics, DIAGNOSTICS_SHOWN), ...review].slice(1),
    };
  }

  return {
    document: map,
    exitCode: exitCodeOf(map),
    view: () => [
      ...(only
        ? evidenceView(only, map, input.all)
        : overview(map, displayPath(map.source.path, context.host))),
      ...diagnosticsView(map.diagnostics, input.all ? Infinity : DIAGNOSTICS_SHOWN),
      view.line(),
      view.paragraph(view.tone('dim', NO_GUARANTEE)),
      ...next.flatMap(({ command, reason }) => [view.line(reason), view.line(`  ${command}`)]),
      ...review,
    ],
  };
}

function nextStep(skill: Skill, isOnly: boolean, { program, host }: CommandContext): NextCommand {
  const path = displayPath(
    skill.linkedFrom ?? (skill.file.endsWith('/SKILL.md') ? skill.folder : skill.file),
    host,
  );
  return isOnly
    ? {
        command: `${program} ${shellCommand('convert', path)}`,
        reason: 'To make a handoff and a Seed of it:',
      }
    : {
        command: `${program} ${shellCommand('inspect', path)}`,
        reason: "To see a skill's evidence:",
      };
}
