import type { CommandContext } from '@ouroboros-hermes/core';
import { CommandError } from '@ouroboros-hermes/core/errors';
import { GOAL_TEXT_LIMIT, renderSeed, type Seed } from '@ouroboros-hermes/core/formats/seed';
import { shorten } from '@ouroboros-hermes/core/text/words';
import { describeRecipient } from '@ouroboros-hermes/hermes-parse/automations/delivery/recipient';
import type { Item } from '../map/risk-map.ts';
import { type JobBrief, NO_DELIVERY } from './brief.ts';

/** Four bytes a character would still fit in the 1 MB that Ouroboros loads. */
const LONGEST_GOAL = 100_000;

export function seedText(item: Item, brief: JobBrief, { plugin, now }: CommandContext): string {
  const seed = seedOf(item, brief, now);
  const { kind, id, profile, record, leftOut, recipients } = item.automation;
  const hermes = {
    kind,
    id,
    profile,
    scopes: item.entry.permissions,
    delivery: recipients.map((to) => ({ to: describeRecipient(to), status: 'awaiting_review' })),
    left_out: leftOut,
  };
  try {
    return renderSeed({ ...seed, hermes: { ...hermes, record } }, plugin);
  } catch (error) {
    if (!(error instanceof CommandError && error.code === 'seed_too_large')) throw error;
    const note = 'The job is too large for a Seed. Its Markdown draft holds all of it.';
    const goal = shorten(seed.goal, LONGEST_GOAL);
    const rest = {
      constraints: [...seed.constraints, note],
      hermes: { ...hermes, left_out: [...leftOut, 'record'] },
    };
    return renderSeed({ ...seed, goal, ...rest }, plugin);
  }
}

function seedOf({ entry }: Item, { goal, constraints, result }: JobBrief, now: Date): Seed {
  return {
    goal,
    task_type: 'artifact',
    constraints,
    acceptance_criteria: [
      {
        description: `${result} holds the result of this run.`,
        verify_command: `test -s ${result}`,
        // The host drops a command that also fails before the run, and would then pass the criterion.
        expected_artifacts: [result],
      },
      {
        description: 'The result meets the goal, and nothing was sent or scheduled.',
        verify_exemption_reason: 'A person reviews the result before any delivery.',
      },
    ],
    ontology_schema: {
      name: 'HermesAutomationRun',
      description: 'One run of a Hermes automation.',
    },
    metadata: { seed_id: `seed_hermes_${entry.stem}`, created_at: now.toISOString() },
  };
}

/** The brief as the one argument of `ooo auto`. A long one points to its Seed for the rest. */
export function goalText({ goal, constraints, review }: JobBrief, seedFile: string): string {
  const whole = `${goal}\n\n${constraints.join('\n')}`;
  if (whole.length <= GOAL_TEXT_LIMIT) return whole;
  const opening = `Carry out the goal of the Seed ${seedFile}, under its constraints. ${[NO_DELIVERY, review].join(' ').trim()} The goal begins:\n\n`;
  return shorten(opening + goal, GOAL_TEXT_LIMIT);
}
