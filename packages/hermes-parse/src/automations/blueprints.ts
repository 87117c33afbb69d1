import type { HermesRelease } from '../home/releases.ts';
import type { Skill } from '../skills/skill.ts';
import type { JsonValue } from '../syntax/yaml/node.ts';
import { type Automation, warning } from './automation.ts';
import { readJobDelivery } from './delivery/job-delivery.ts';
import { fieldNotes } from './jobs/job-fields.ts';
import { readWork } from './jobs/read-jobs.ts';
import { isObject } from '../syntax/json/json-values.ts';
import { willNotFire } from './schedule/forecast.ts';
import { describeScheduleText, isCreatable } from './schedule/schedule-text.ts';

/** The job that a skill proposes, if it proposes one. */
export function blueprintOf(
  skill: Skill,
  profile: string,
  release: HermesRelease,
): Automation | undefined {
  const { blueprint, name } = skill;
  if (!blueprint) return undefined;
  const stored = ['metadata', 'hermes', 'blueprint'].reduce<JsonValue | undefined>(
    (value, key) => (isObject(value) ? value[key] : undefined),
    skill.frontmatter,
  );
  const trigger = describeScheduleText(blueprint.schedule, release);
  const { recipients, notes } = readJobDelivery(
    { deliver: blueprint.deliver },
    { profile, release },
  );
  if (!isCreatable(trigger, release))
    notes.push(
      warning(
        'invalid_schedule',
        'Hermes will refuse to make a job with this schedule. Write "every 2h", or cron with digits only.',
      ),
    );
  const record = isObject(stored) ? stored : { schedule: blueprint.schedule };
  notes.push(...fieldNotes({ kind: 'blueprint', record }, release));
  return {
    kind: 'blueprint',
    id: name,
    name: `blueprint:${name}`,
    profile,
    file: skill.file,
    line: blueprint.line,
    record,
    leftOut: [],
    ...readWork({ skills: [name] }, release),
    prompt: blueprint.prompt ?? '',
    noAgent: blueprint.noAgent,
    toolsets: blueprint.enabledToolsets,
    model: blueprint.model,
    provider: blueprint.provider,
    trigger,
    forecast: willNotFire(
      'not_scheduled',
      'it is a proposal, and becomes a job only when you accept it',
    ),
    recipients,
    notes,
  };
}
