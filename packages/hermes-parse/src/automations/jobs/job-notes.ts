import { yamlField, yamlText } from '../../syntax/yaml/node.ts';
import { type Automation, type Note, warning } from '../automation.ts';
import { isSet, optionalText, textOf } from '../../syntax/json/json-values.ts';
import type { JobContext } from './job-context.ts';
import { isOpenClawJob } from './job-store.ts';
import { blockedDirective, blockedInPrompt } from './prompt-screen.ts';
import { hasBrokenRepeat } from './repeat.ts';

type Check = (job: Automation, context: JobContext) => Note | false | undefined;

const PAUSED_AT_ONCE = 'Hermes pauses it at its first run';
const pausesEmpty = ({ release }: JobContext): boolean => release.has.emptyJobsPause;

const CHECKS: readonly Check[] = [
  ({ record }) =>
    isOpenClawJob(record) &&
    warning('foreign_job', 'This is an OpenClaw job. Hermes does not read its payload.'),
  ({ record }) =>
    !isSet(record['id']) &&
    (isSet(record['job_id'])
      ? warning('legacy_id', 'It has "job_id" and no "id". Hermes renames the key.')
      : warning('missing_id', 'It has no "id". Hermes gives it a random one, not the one here.')),
  ({ id }) =>
    /[/\\]|^\.\.?$/.test(id.trim()) &&
    warning(
      'unsafe_id',
      'Its id reads as a path, so Hermes runs it, refuses to save the output and delivers nothing. Give it a plain id.',
    ),
  ({ record, skills }) =>
    isSet(record['skill']) &&
    !skills.includes(textOf(record['skill']).trim()) &&
    warning('legacy_skill', 'Hermes ignores "skill", because "skills" is set, even if empty.'),
  ({ record }) =>
    isSet(record['skill']) &&
    (record['skills'] ?? null) === null &&
    warning('legacy_skill', 'It has the old "skill" key, which Hermes reads as a list of one.'),
  ({ record }) =>
    typeof record['enabled'] === 'string' &&
    /^(false|no|off|0)$/i.test(record['enabled']) &&
    warning(
      'enabled_as_text',
      '"enabled" is text, which Hermes takes for true. Write false without quotes.',
    ),
  ({ record, forecast }) =>
    record['state'] === 'paused' &&
    forecast.willFire === true &&
    warning(
      'paused_but_enabled',
      'Its state says paused, but Hermes only looks at "enabled", so it still fires. Use `hermes cron pause`.',
    ),
  ({ record }, { release }) =>
    hasBrokenRepeat(record, release) &&
    warning(
      'invalid_repeat',
      'Hermes fails to record a run against this "repeat", so it sets no limit. Write {"times": 3, "completed": 0}.',
    ),
  ({ record: { workdir }, forecast }) =>
    forecast.willFire === true &&
    isSet(workdir) &&
    typeof workdir !== 'string' &&
    warning('invalid_workdir', 'Its "workdir" is not text, so every run fails. Write a path.'),
  ({ record }) =>
    isSet(record['profile']) &&
    warning(
      'profile_ignored',
      'Hermes ignores "profile". A job runs in the profile whose store holds it.',
    ),
  ({ record }) =>
    isSet(record['enabled_toolsets']) &&
    typeof record['enabled_toolsets'] === 'string' &&
    warning(
      'toolsets_as_text',
      '"enabled_toolsets" is text, which Hermes splits into letters, so the agent gets none of those tools. Write a list.',
    ),
  ({ noAgent, script }, context) =>
    noAgent &&
    script === undefined &&
    warning(
      'no_script',
      `It has "no_agent" and no "script", so ${pausesEmpty(context) ? PAUSED_AT_ONCE : 'every run fails'}.`,
    ),
  ({ noAgent, prompt, skills, contextFrom }) =>
    noAgent &&
    (prompt.trim() !== '' || skills.length + contextFrom.length > 0) &&
    warning('prompt_unused', 'With "no_agent", Hermes ignores the prompt, skills and context.'),
  ({ noAgent, prompt, skills, script }, context) =>
    !noAgent &&
    !(prompt.trim() || script || skills.length > 0) &&
    warning(
      'nothing_to_do',
      `It has no prompt, skill or script${pausesEmpty(context) ? `, so ${PAUSED_AT_ONCE}` : ''}.`,
    ),
  ({ model }) => nullAsText('model', model),
  ({ provider }) => nullAsText('provider', provider),
  ({ record, noAgent }) =>
    !noAgent &&
    isSet(record['base_url']) &&
    optionalText(record['provider']) === undefined &&
    warning(
      'base_url_refused',
      'It has a "base_url" and no "provider", so Hermes refuses every run.',
    ),
  blockedPrompt,
  // The stored errors may quote anything, so they stay in the private draft.
  ({ record }) =>
    record['last_status'] === 'error' &&
    warning('last_run_failed', 'Its last run failed. `hermes cron list` shows why.'),
  ({ record }) =>
    isSet(record['last_delivery_error']) &&
    warning(
      'last_delivery_failed',
      'Its last result was not delivered. `hermes cron list` shows why.',
    ),
  modelDrift,
];

/** What Hermes makes of a job's odd or outdated fields. */
export function jobNotes(job: Automation, context: JobContext): Note[] {
  return CHECKS.flatMap((check) => check(job, context) || []);
}

function nullAsText(key: string, value: string | undefined): Note | false {
  return (
    /^(null|none)$/i.test(value ?? '') &&
    warning(
      'null_as_text',
      `Hermes takes the text "${value}" for the ${key}'s name. Write null without quotes.`,
    )
  );
}

function blockedPrompt(
  { noAgent, prompt, skills }: Automation,
  { release }: JobContext,
): Note | undefined {
  if (noAgent) return undefined;
  const cause = skills.length > 0 ? blockedDirective(prompt) : blockedInPrompt(prompt, release);
  if (cause === undefined) return undefined;
  return warning(
    'prompt_blocked',
    `Its prompt holds ${cause}, so Hermes's injection screen ends every run. Reword it.`,
  );
}

function modelDrift(job: Automation, { config, release }: JobContext): Note | undefined {
  const snapshot = optionalText(job.record['model_snapshot']);
  if (release.has.jobsFollowModel || job.noAgent || job.model || !snapshot) return undefined;
  const setting = yamlField(config?.document, 'model');
  const current = yamlText(yamlField(setting, 'default') ?? yamlField(setting, 'model') ?? setting);
  if (!current || current.includes('${') || current.trim().toLowerCase() === snapshot.toLowerCase())
    return undefined;
  return warning(
    'model_drift',
    `The default model has changed from ${snapshot} to ${current}, so Hermes fires the job and skips the run. Set the job's "model".`,
  );
}
