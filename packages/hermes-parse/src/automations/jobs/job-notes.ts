import type { HermesConfig } from '../../home/config.ts';
import { type JsonObject, yamlField, yamlText } from '../../syntax/yaml/node.ts';
import { type Automation, info, type Note, warning } from '../automation.ts';
import { isSet, optionalText, textOf } from '../../syntax/json/json-values.ts';
import { hasBrokenRepeat } from './job-forecast.ts';
import { isOpenClawJob } from './job-store.ts';
import { blockedDirective, blockedInPrompt } from './prompt-screen.ts';

/** The keys that Hermes reads or writes, and those that have a note of their own. */
const KNOWN_KEYS = new Set(
  `id name prompt skills skill schedule schedule_display repeat deliver origin script no_agent
   context_from enabled_toolsets workdir model provider base_url attach_to_session enabled state
   paused_at paused_reason created_at next_run_at last_run_at last_status last_error
   last_delivery_error provider_snapshot model_snapshot fire_claim run_claim
   job_id cron profile timezone tz`.split(/\s+/),
);

type Check = (job: Automation, config: HermesConfig | undefined) => Note | false | undefined;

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
  ({ record }) =>
    hasBrokenRepeat(record) &&
    warning(
      'invalid_repeat',
      'Hermes fails to record a run against this "repeat", so it sets no limit. Write {"times": 3, "completed": 0}.',
    ),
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
  ({ noAgent, script }) =>
    noAgent &&
    script === undefined &&
    warning('no_script', 'It has "no_agent" and no "script", so every run fails.'),
  ({ noAgent, prompt, skills, contextFrom }) =>
    noAgent &&
    (prompt.trim() !== '' || skills.length + contextFrom.length > 0) &&
    warning('prompt_unused', 'With "no_agent", Hermes ignores the prompt, skills and context.'),
  ({ noAgent, prompt, skills, script }) =>
    !noAgent &&
    !(prompt.trim() || script || skills.length > 0) &&
    warning('nothing_to_do', 'It has no prompt, skill or script.'),
  ({ model }) => nullAsText('model', model),
  ({ provider }) => nullAsText('provider', provider),
  ({ record, provider, noAgent }) =>
    !noAgent &&
    isSet(record['base_url']) &&
    provider === undefined &&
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
  ({ record }) => unknownKeys(record),
];

/** What Hermes makes of a job's odd or outdated fields. */
export function jobNotes(job: Automation, config: HermesConfig | undefined): Note[] {
  return CHECKS.flatMap((check) => check(job, config) || []);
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

function blockedPrompt({ noAgent, prompt, skills }: Automation): Note | undefined {
  if (noAgent) return undefined;
  const cause = skills.length > 0 ? blockedDirective(prompt) : blockedInPrompt(prompt);
  if (cause === undefined) return undefined;
  return warning(
    'prompt_blocked',
    `Its prompt holds ${cause}, so Hermes's injection screen ends every run. Reword it.`,
  );
}

function modelDrift(job: Automation, config: HermesConfig | undefined): Note | undefined {
  const snapshot = optionalText(job.record['model_snapshot']);
  if (job.noAgent || job.model || !snapshot) return undefined;
  const setting = yamlField(config?.document, 'model');
  const current = yamlText(yamlField(setting, 'default') ?? yamlField(setting, 'model') ?? setting);
  if (!current || current.includes('${') || current.trim().toLowerCase() === snapshot.toLowerCase())
    return undefined;
  return warning(
    'model_drift',
    `The default model has changed from ${snapshot} to ${current}, so Hermes fires the job and skips the run. Set the job's "model".`,
  );
}

function unknownKeys(record: JsonObject): Note | false {
  const keys = Object.keys(record).filter((key) => !KNOWN_KEYS.has(key));
  return (
    keys.length > 0 &&
    info(
      'unknown_keys',
      `Hermes keeps these keys and does not use them; a later Hermes or an overlay may: ${keys.join(', ')}.`,
    )
  );
}
