import * as z from 'zod';
import { evidence, names, nullableText, riskClass, subject } from './subject-schema.ts';

const registration = evidence.extend({
  kind: z.string().describe('tool, hook, command, platform, model_provider and so on.'),
  name: nullableText.describe('Null where it is known only at run time.'),
  declared: z.boolean().nullable().describe('Null for a kind that no manifest field declares.'),
  endpoint: nullableText,
  credentials: names,
  aliases: names,
});

export const pluginSchema = subject.extend({
  kind: z
    .string()
    .describe(
      "Hermes's kind: standalone, backend, platform, exclusive or model-provider. Ours for what has none: gateway-hook, dashboard, portable, desktop, unknown.",
    ),
  key: z.string().describe('What plugins.enabled and plugins.disabled call it.'),
  manifest_file: nullableText.describe('Relative to its folder.'),
  entry_point: nullableText.describe('The module that a Python entry point names.'),
  loads: z.boolean().nullable().describe('Would Hermes import it here? Null where unknown.'),
  loads_code: z.string(),
  loads_reason: z.string(),
  loads_without_consent: z.boolean().describe('Its place alone makes Hermes import it.'),
  registrations: z.array(registration).describe('What its code registers.'),
  never_registered: z
    .array(z.object({ kind: z.string(), name: z.string(), field: z.string(), line: z.number() }))
    .describe('What its manifest declares and its code was not seen to register.'),
  monkey_patches: z.array(evidence.extend({ target: z.string(), technique: z.string() })),
  memory_storage: z
    .enum(['local', 'external', 'both', 'unknown'])
    .nullable()
    .describe('Null unless it is a memory provider.'),
  manifest: z.record(z.string(), z.unknown()).describe('Every field, as written.'),
});

/** Something that a profile's configuration sets up. It never quotes a command or a credential. */
export const setting = z.object({
  id: z.string().describe('What a waiver calls it.'),
  kind: z
    .string()
    .describe(
      'model_provider, memory, platform, mcp_server, shell_hook, quick_command, terminal, delegation, approvals, outbound_hook, opt_out, program, installer, destination or unknown.',
    ),
  name: z.string(),
  profile: nullableText,
  file: z.string().describe('Relative to the inspected path.'),
  line: z.number().nullable().describe("Null for one of Hermes's defaults."),
  content_sha256: z
    .string()
    .describe('Of its whole entry, but for the secrets in it, and of its files.'),
  entry_sha256: z.string().optional().describe('Of its entry alone.'),
  files: z
    .array(subject.shape.files.element.omit({ size: true }))
    .optional()
    .describe('The scripts inside the home that it runs, relative to the inspected path.'),
  enabled: z.boolean().nullable(),
  endpoint: nullableText,
  credentials: names.describe('The variables that it takes secrets from.'),
  literal_secrets: names.describe('The keys under which a secret is written out.'),
  risk_classes: z.array(riskClass).describe('Of the command that it runs, if it runs one.'),
  certainty: subject.shape.certainty,
  programs: names,
  hosts: names,
  hostility: z.array(subject.shape.hostility.element.pick({ rule: true, confidence: true })),
  unanalysed: z.array(subject.shape.unanalysed.element.pick({ reason: true, runnable: true })),
  details: z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), names])),
  caution: nullableText,
});

export type PluginEntry = z.infer<typeof pluginSchema>;
export type SettingEntry = z.infer<typeof setting>;
