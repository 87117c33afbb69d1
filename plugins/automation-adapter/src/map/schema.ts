import { CERTAINTIES } from '@ouroboros-hermes/hermes-parse/effects/certainty';
import { RISK_CLASSES } from '@ouroboros-hermes/hermes-parse/effects/risk-classes';
import * as z from 'zod';
import { reviewSchema } from './review/schema.ts';

const texts = z.array(z.string());
const optionalText = z.string().nullable();
const riskClasses = z.array(z.enum(RISK_CLASSES));
const evidence = {
  rule: z.string(),
  file: z.string().describe('A file of the profile, or a field such as `prompt`.'),
  line: z.int(),
  snippet: z.string(),
};

const entry = z
  .object({
    id: z.string(),
    kind: z.enum(['cron', 'webhook', 'blueprint']),
    profile: z.string(),
    name: z.string(),
    stem: z.string().describe('Names its draft files. Unique, unlike the id.'),
    content_sha256: z
      .string()
      .optional()
      .describe('Of its fields, scripts and skills, less what is masked.'),
    file: z.string(),
    line: z.int(),
    prompt: z.string(),
    schedule: z.object({
      kind: z.enum(['cron', 'interval', 'once', 'event', 'unknown']),
      text: z.string().describe('As stored.'),
      words: z.string(),
    }),
    timezone: z.string(),
    will_fire: z.boolean().nullable().describe('As stored, if Hermes is running. Null: unknown.'),
    reason: z.object({ code: z.string(), message: z.string() }).nullable(),
    overdue_since: optionalText.describe('A missed run, which Hermes makes up for at once.'),
    next_runs: texts.describe('ISO 8601.'),
    repeat: z.object({ times: z.number().nullable(), completed: z.number() }),
    no_agent: z.boolean(),
    skills: z.array(z.object({ name: z.string(), status: z.string(), bundle: optionalText })),
    script: z
      .object({ path: z.string(), status: z.string(), interpreter: optionalText })
      .nullable(),
    monitor: z
      .object({ kind: z.enum(['script', 'url']), source: z.string() })
      .nullish()
      .describe('Looked at before each run. The agent wakes only if it has changed.'),
    interpreter: optionalText.optional().describe('The program that runs its Python scripts.'),
    unknown_fields: z.array(z.object({ name: z.string(), sha256: z.string() })).optional(),
    workdir: optionalText,
    model: optionalText,
    provider: optionalText,
    toolsets: texts.describe('As listed. Where none is, `reach.toolsets` has those that it gets.'),
    context_from: z.array(z.object({ id: z.string(), status: z.string() })),
    recipients: z.array(
      z.object({
        route: z.string(),
        platform: optionalText,
        address: optionalText,
        thread: optionalText,
        fingerprint: optionalText
          .optional()
          .describe('Tells addresses apart without showing them.'),
        on_failure: z.boolean(),
        words: z.string(),
      }),
    ),
    risk_classes: riskClasses.describe('What it asks for.'),
    certainty: z
      .partialRecord(z.enum(RISK_CLASSES), z.enum(CERTAINTIES))
      .optional()
      .describe('For each of those classes.'),
    permissions: texts.describe('The scopes that this needs.'),
    secrets: texts.describe('By name.'),
    hosts: texts.optional(),
    findings: z.array(
      z.object({
        class: z.enum(RISK_CLASSES).nullable(),
        ...evidence,
        more: z
          .int()
          .optional()
          .describe('Other lines that its rule matched, which are not listed.'),
      }),
    ),
    unanalysed: z.array(
      z.object({
        file: z.string(),
        line: z.int().nullable(),
        reason: z.string(),
        runnable: z.boolean().describe('It could be run, so it may do anything.'),
      }),
    ),
    hostility: z
      .array(
        z.object({
          ...evidence,
          confidence: z.enum(['high', 'medium', 'low']),
          caveat: optionalText,
        }),
      )
      .describe('Signs that it hides what it does. They add no class; `low` ones are ordinary.'),
    reach: z
      .object({
        risk_classes: riskClasses,
        permissions: texts,
        toolsets: texts,
        mcp_servers: texts,
        inflow: riskClasses.describe('Of the jobs whose output comes in through `context_from`.'),
        forwarded_to: texts.describe('The platforms that its output gets to through other jobs.'),
      })
      .describe('What it could do, asked for or not.'),
  })
  .meta({ id: 'Automation' });

export const riskMapSchema = z
  .object({
    schema_version: z.string(),
    generator: z.string(),
    hermes_version: z.string().describe('The release whose rules were applied.'),
    hermes_version_source: z
      .string()
      .optional()
      .describe('What chose it: option, checkout, config_version or default.'),
    hermes_version_reason: z.string().optional(),
    source: z.string(),
    as_of: z.iso.datetime(),
    profiles: z.array(
      z.object({
        name: z.string(),
        timezone: z.string(),
        timezone_source: z.enum(['environment', 'config', 'host']),
      }),
    ),
    jobs: z.array(entry),
    webhooks: z.array(entry),
    blueprints: z.array(entry),
    diagnostics: z.array(
      z.object({
        code: z.string(),
        severity: z.enum(['error', 'warning', 'info']),
        file: z.string(),
        line: z.int().nullable(),
        stem: optionalText.describe('The automation concerned.'),
        message: z.string(),
      }),
    ),
    review: reviewSchema.optional(),
  })
  .meta({ title: 'Hermes automation risk map' });

export type RiskMap = z.infer<typeof riskMapSchema>;
export type Entry = z.infer<typeof entry>;
export type Remark = RiskMap['diagnostics'][number];
