import * as z from 'zod';
import { names, nullableText } from './subject-schema.ts';

export const subjectKind = z.enum(['skill', 'plugin', 'setting']);

const capabilities = z.object({
  risk_classes: names,
  permissions: names,
  hosts: names,
  secrets: names,
  external_tools: names,
  hermes_tools: names,
  hermes_changes: names
    .default([])
    .describe('What it changes of Hermes: "prompt", "hooks" or "config", with "?" if it only may.'),
  registrations: names.describe('As "KIND NAME".'),
  monkey_patches: names.describe('Their targets.'),
  hostility: names.describe('Signs of it that are not weak, as "RULE in FILE".'),
  unanalysed: names.describe('Files with runnable content that could not be analysed.'),
  state: names.describe(
    '"loads" for a plugin, "enabled" and each KEY=VALUE for a setting, "unknown" and "edited" for either, and "does CLASS" for what was a "may".',
  ),
});

const change = z.object({
  kind: subjectKind,
  id: z.string(),
  status: z.enum(['added', 'removed', 'changed', 'moved', 'reassessed']),
  previous_id: nullableText.describe('Null unless it had another id.'),
  content_sha256: nullableText,
  previous_content_sha256: nullableText,
  files: z.object({ added: names, removed: names, changed: names }),
  gained: capabilities,
  lost: capabilities,
});

const waiver = z.object({
  kind: subjectKind,
  id: z.string(),
  content_sha256: z.string(),
  allow: names,
  reason: z.string(),
  expires: nullableText,
  status: z.enum(['active', 'stale', 'expired', 'unmatched']),
  subject_id: nullableText.describe('The id that its subject has in this map.'),
});

const failure = z.object({
  kind: subjectKind,
  id: z.string(),
  content_sha256: z.string(),
  conditions: names.describe('What matched and is not waived.'),
});

export const review = z
  .object({
    passed: z.boolean().nullable().describe('Null without --fail-on.'),
    fail_on: names,
    failures: z.array(failure),
    unread: names.describe('Unread places outside any listed skill or plugin. They fail the run.'),
    waivers: z.array(waiver),
    suggested_waivers: nullableText.describe('YAML that waives the failures, once given reasons.'),
    against: z
      .object({ file: z.string(), unchanged: z.number(), changes: z.array(change) })
      .nullable(),
  })
  .describe('Present with --against, --fail-on or --waivers.');

export type Review = z.infer<typeof review>;
export type SubjectKind = z.infer<typeof subjectKind>;
export type Capabilities = z.infer<typeof capabilities>;
export type Change = z.infer<typeof change>;
export type WaiverEntry = z.infer<typeof waiver>;
export type Failure = z.infer<typeof failure>;
