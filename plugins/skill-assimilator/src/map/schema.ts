import { sourceSchema } from '@ouroboros-hermes/core/formats/account';
import { CAME_FROM } from '@ouroboros-hermes/hermes-parse/skills/provenance/came-from';
import * as z from 'zod';
import { attention } from './attention/schema.ts';
import { opinion, opinionTotals } from './opinion-schema.ts';
import { review } from './review-schema.ts';
import { names, nullableText, riskClass, subject } from './subject-schema.ts';
import { pluginSchema, setting } from './surface-schema.ts';

const hermesView = z.object({
  name: nullableText.describe('As Hermes lists it; null where it does not.'),
  description: nullableText,
  unlisted_because: nullableText,
  loads: z.boolean(),
  refused_because: nullableText,
  hidden_by: names
    .optional()
    .describe('The ids of the skills that take its name, everywhere or in their project.'),
  variables: names,
  slash_command: nullableText,
  misread: z.boolean().describe('Hermes does not read the file as its author meant it.'),
  frontmatter: z
    .record(z.string(), z.unknown())
    .optional()
    .describe('Present where it is misread.'),
});

const skill = subject.extend({
  category: nullableText,
  came_from: z
    .enum(CAME_FROM)
    .optional()
    .describe("By the home's records. `edited`: bundled or from a hub, and changed since."),
  used_by_jobs: names.optional().describe('The cron jobs that load it and are not paused.'),
  disabled: z.boolean(),
  disabled_on: names.describe('Chat platforms.'),
  sha256: z.string().describe('Of SKILL.md.'),
  inline_shell: z.array(
    z.object({ command: z.string(), line: z.number(), accidental: z.boolean() }),
  ),
  template_variables: names,
  blueprint: z.object({ schedule: z.string(), deliver: z.string() }).nullable(),
  frontmatter: z.record(z.string(), z.unknown()),
  opinion: opinion.optional(),
  hermes_view: hermesView,
});

const diagnostic = z.object({
  code: z.string(),
  severity: z.enum(['error', 'warning', 'info']),
  file: z.string().describe('Relative to the inspected path.'),
  line: z.number().nullable(),
  message: z.string(),
});

const claim = z.object({ kind: z.string(), name: z.string(), file: nullableText });

/** What `inspect --json` prints, `catalog` writes as JSON, and `convert` writes for one skill. */
export const capabilityMapSchema = z
  .object({
    schema_version: z.string(),
    generator: z.string(),
    generator_version: z.string(),
    hermes_version: z.string().describe('The Hermes release whose rules were applied.'),
    hermes_version_source: z
      .string()
      .optional()
      .describe('What chose it: option, checkout, config_version or default.'),
    hermes_version_reason: z.string().optional(),
    source: sourceSchema,
    kind: z
      .string()
      .describe('What the inspected path is: repository, home, folder, skill or plugin.'),
    summary: z.object({
      skills: z.number(),
      plugins: z.number(),
      risk_classes: z.record(riskClass, z.number()).describe('Counts skills.'),
    }),
    attention: z
      .array(attention)
      .default([])
      .describe('The skills, plugins and settings that deserve a look, the most pressing first.'),
    skills: z.array(skill),
    plugins: z.array(pluginSchema),
    settings: z.array(setting),
    bundles: z.array(
      z.object({
        name: z.string(),
        command: z.string(),
        file: z.string(),
        profile: z.string(),
        members: z.array(z.object({ reference: z.string(), skill_id: nullableText })),
      }),
    ),
    slash_commands: z.array(
      z.object({
        command: z.string(),
        profile: nullableText,
        owner: claim,
        shadowed: z.array(claim),
      }),
    ),
    collisions: z.array(
      z.object({
        name: z.string(),
        profile: nullableText,
        skill_ids: names,
        other_files: names,
        identical: z.boolean(),
      }),
    ),
    diagnostics: z.array(diagnostic),
    opinions: opinionTotals.optional(),
    review: review.optional(),
  })
  .meta({ title: 'Capability map' });

export type CapabilityMap = z.infer<typeof capabilityMapSchema>;
export type SkillEntry = z.infer<typeof skill>;
export type DiagnosticEntry = z.infer<typeof diagnostic>;
export type { Attention } from './attention/schema.ts';
export type { EffectEntry, EvidenceEntry, SubjectEntry } from './subject-schema.ts';
export type { PluginEntry, SettingEntry } from './surface-schema.ts';
