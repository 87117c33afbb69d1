import { GOAL_TEXT_LIMIT, type Seed } from '@ouroboros-hermes/core/formats/seed';
import { sha256 } from '@ouroboros-hermes/core/hash';
import { printable } from '@ouroboros-hermes/core/text/printable';
import { shorten } from '@ouroboros-hermes/core/text/words';
import { maskSecrets } from '@ouroboros-hermes/hermes-parse/secrets/mask';
import { nounOf, type Subject } from '../map/wording.ts';
import type { Brief } from './brief.ts';
import { slugOf } from './slug.ts';

export function seedOf(subject: Subject, brief: Brief, now: Date): Seed {
  const noun = nounOf(subject);
  const criteria = [
    `The task in the goal is done, the way the ${noun} describes.`,
    ...brief.checks.filter(Boolean),
  ];
  return {
    goal: paragraphs([
      [brief.task],
      [...brief.background, brief.place],
      titled(brief.stepsTitle, numbered(brief.steps)),
    ]),
    // With `artifact` the host rejects work that touches no file. Its other types ask for code or sources.
    task_type: brief.writes ? 'artifact' : 'analysis',
    constraints: [...brief.bounds, ...brief.limits.map((limit) => `From the skill: ${limit}`)],
    acceptance_criteria: criteria.map((description) => ({
      description,
      verify_exemption_reason: `A converted ${noun} states no command that proves this; it is judged by review.`,
    })),
    ontology_schema: {
      name: 'SkillOutcome',
      description: `What the Hermes ${noun} ${slugOf(subject)} produces for this task.`,
    },
    metadata: {
      seed_id: `seed_${sha256(subject.content_sha256 + brief.task).slice(0, 12)}`,
      created_at: now.toISOString(),
    },
    [`hermes_${noun}`]: {
      content_sha256: subject.content_sha256,
      risk_classes: subject.risk_classes,
      scopes: subject.permissions,
      secrets: subject.secrets,
    },
  };
}

/**
 * The brief as one text for `ooo auto`. Where it is too long, the skill's own words give way, the
 * longest list first; then the task is cut. The skill's place and our bounds always stay.
 */
export function goalTextOf(brief: Brief): string {
  const background = brief.background.map((line) => shorten(line, 400));
  const [essential, optional] = [background.slice(0, 2), background.slice(2)];
  const steps = numbered(brief.steps).map((step) => shorten(step, 240));
  const limits = brief.limits.map((limit) => shorten(`- ${limit}`, 240));
  let task = printable(maskSecrets(brief.task));
  const compose = (): string =>
    paragraphs([
      [task],
      [...essential, ...optional, brief.place],
      titled(
        'Constraints:',
        brief.bounds.map((bound) => `- ${bound}`),
      ),
      titled(brief.stepsTitle, steps),
      titled('Its limits:', limits),
    ]);
  while (
    compose().length >= GOAL_TEXT_LIMIT &&
    optional.length + steps.length + limits.length > 0
  ) {
    (optional.length > 0 ? optional : steps.length > limits.length * 2 ? steps : limits).pop();
  }
  task = shorten(task, Math.max(task.length - (compose().length - GOAL_TEXT_LIMIT + 1), 400));
  return shorten(compose(), GOAL_TEXT_LIMIT - 1);
}

function numbered(lines: readonly string[]): string[] {
  return lines.map((line, index) => `${index + 1}. ${line}`);
}

function titled(title: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : [title, ...lines];
}

function paragraphs(groups: readonly (readonly string[])[]): string {
  return groups
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
