import * as z from 'zod';

const names = z.array(z.string());
const optionalText = z.string().nullable();
const subject = {
  kind: z.string().describe('cron, webhook, blueprint, or home for the release of Hermes.'),
  id: z.string(),
  profile: optionalText,
};

const capabilities = z.object({
  risk_classes: names,
  permissions: names,
  hosts: names,
  secrets: names,
  programs: names.describe('Its script, its monitor script and its interpreter.'),
  recipients: names,
  reach: names.describe('The scopes and MCP servers that it could use, asked for or not.'),
  hermes_changes: names
    .default([])
    .describe('What it changes of Hermes: "prompt", "hooks" or "config".'),
  hostility: names.describe('Signs of it that are not weak, as "RULE in FILE".'),
  unanalysed: names.describe('Places with runnable content that could not be analysed.'),
  unknown: names.describe('Fields that this tool does not know, or a newer Hermes.'),
  state: names.describe('"enabled" unless it will not fire.'),
});

const change = z.object({
  ...subject,
  status: z.enum(['added', 'removed', 'changed', 'moved', 'reassessed']),
  previous_id: optionalText.describe('Null unless it had another id.'),
  content_sha256: optionalText,
  previous_content_sha256: optionalText,
  gained: capabilities,
  lost: capabilities,
});

export const reviewSchema = z
  .object({
    passed: z.boolean().nullable().describe('Null without --fail-on.'),
    fail_on: names,
    failures: z.array(z.object({ ...subject, content_sha256: optionalText, conditions: names })),
    unread: names.describe('Files that were not read. They fail the run.'),
    against: z
      .object({ file: z.string(), unchanged: z.number(), changes: z.array(change) })
      .nullable(),
  })
  .describe('Present with --against or --fail-on.');

export const FACETS = capabilities.keyof().options;

export type Review = z.infer<typeof reviewSchema>;
export type Capabilities = z.infer<typeof capabilities>;
export type Change = z.infer<typeof change>;
