import type { CommandContext } from '@ouroboros-hermes/core';
import { CommandError } from '@ouroboros-hermes/core/errors';
import { accountOf } from '@ouroboros-hermes/supervisor/report/account';
import type { Launch } from '@ouroboros-hermes/supervisor/session/state';
import { ask, type Asker } from './ask.ts';
import { Budget } from './budget.ts';
import type { OpinionFile } from './opinion-file.ts';
import { type Pending, questionAbout } from './questions.ts';

/** One skill can cause these, so the next is worth a try. Any other would only happen again. */
const OF_ONE_SKILL = [
  'answer_unusable',
  'provider_error',
  'turn_limit',
  'denial_loop',
  'hermes_failed',
];
const FAILURES_IN_A_ROW = 3;

export interface Round {
  launches: Launch[];
  answered: number;
  failed: { id: string; code: string; message: string }[];
  /** Why some skills have no opinion. */
  error: CommandError | undefined;
}

/** Asks about one skill after another, until all are done or something stops it. */
export async function askAll(
  pending: readonly Pending[],
  asker: Asker,
  file: OpinionFile,
  context: CommandContext,
): Promise<Round> {
  const budget = new Budget(asker.settings.limits);
  const round: Round = { launches: [], answered: 0, failed: [], error: undefined };
  const filesRead = new Set<string>();
  let inARow = 0;
  for (const [index, { skill }] of pending.entries()) {
    const stop = context.signal.aborted
      ? (context.signal.reason as CommandError)
      : budget.exhaustion;
    if (stop) return { ...round, error: stop };
    const question = questionAbout(skill);
    const label = `Skill ${index + 1} of ${pending.length}, ${skill.id}`;
    if (!context.terminal) process.stderr.write(`Skill ${index + 1} of ${pending.length}\n`);
    const settings = { ...asker.settings, limits: budget.left };
    const { launch, opinion } = await ask({ ...asker, settings }, skill, question, label, context);
    budget.spend(launch.usage);
    round.launches.push(launch);
    for (const path of question.filesRead) filesRead.add(path);
    const { source, systems_contacted, credentials_required } = accountOf(
      '',
      round.launches,
      launch,
    );
    const files_read = [...filesRead];
    context.audit.answer({ source, systems_contacted, credentials_required, files_read });

    if (!(opinion instanceof CommandError)) {
      file.add(opinion);
      round.answered++;
      inARow = 0;
      continue;
    }
    if (!OF_ONE_SKILL.includes(opinion.code))
      return { ...round, error: budget.exhaustion ?? opinion };
    round.failed.push({ id: skill.id, code: opinion.code, message: opinion.message });
    round.error = opinion;
    if (++inARow === FAILURES_IN_A_ROW) break;
  }
  return round;
}
