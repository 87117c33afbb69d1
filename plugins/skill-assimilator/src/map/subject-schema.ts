import { CERTAINTIES } from '@ouroboros-hermes/hermes-parse/effects/certainty';
import { RISK_CLASSES } from '@ouroboros-hermes/hermes-parse/effects/risk-classes';
import * as z from 'zod';

export const names = z.array(z.string());
export const nullableText = z.string().nullable();
export const riskClass = z.enum(RISK_CLASSES);

export const evidence = z.object({
  rule: z.string(),
  file: z.string().describe("Relative to the skill's or plugin's folder."),
  line: z.number(),
  snippet: z.string(),
});
const mention = evidence.extend({ name: z.string() });
const effect = evidence.extend({
  full_text: z.string().optional().describe('Where the snippet is cut: up to 2,000 characters.'),
  more: z
    .number()
    .optional()
    .describe('Its rule matched more than are listed, and this many lines go unlisted for that.'),
  effect: z.string(),
  scopes: names,
  service: nullableText,
  context: z.string(),
  confidence: z.enum(['high', 'medium', 'low']),
  caveat: nullableText,
});

/** What skills and plugins have in common. */
export const subject = z.object({
  id: z.string().describe('Unique in the document.'),
  name: z.string().describe('As written.'),
  description: z.string(),
  version: nullableText,
  path: z.string().describe('Its folder, relative to the inspected path.'),
  origin: z.string(),
  profile: nullableText,
  linked_from: nullableText.describe(
    'Where it really is, if it is linked in from outside the inspected tree.',
  ),
  content_sha256: z.string().describe('Of all its files.'),
  risk_classes: z.array(riskClass),
  certainty: z
    .partialRecord(riskClass, z.enum(CERTAINTIES))
    .default({})
    .describe('For each of its risk classes. `read_only_guidance` is never more than `may`.'),
  permissions: names.describe('The scopes that it needs.'),
  secrets: names.describe('The variables that hold a key, token or password.'),
  secrets_set: names.optional().describe("Those to which its profile's .env gives a value."),
  findings: z
    .array(effect.extend({ class: riskClass }))
    .describe('The evidence for its risk classes.'),
  evidence_lines: z
    .partialRecord(riskClass, z.number())
    .optional()
    .describe("The distinct lines behind each class's findings, listed or not."),
  other_effects: z
    .array(effect)
    .describe('What adds no class: an install, a change to memory, or weak evidence.'),
  unanalysed: z.array(
    z.object({
      file: z.string(),
      line: z.number().nullable(),
      reason: z.string(),
      runnable: z.boolean(),
    }),
  ),
  hostility: z
    .array(evidence.extend(effect.pick({ confidence: true, caveat: true, full_text: true }).shape))
    .describe('Signs that it hides what it does. They add no class; `low` ones are ordinary.'),
  mismatches: z
    .array(mention.extend({ kind: z.string(), problem: z.enum(['undeclared', 'unused']) }))
    .describe('Needs that are used but not declared, or declared but named nowhere else.'),
  environment_variables: z.array(
    mention.extend({ secret: z.boolean(), declared_in: nullableText, optional: z.boolean() }),
  ),
  external_tools: z.array(mention),
  hosts: z.array(mention),
  hermes_tools: z.array(mention),
  setup_requirements: z.array(mention.extend({ kind: z.string(), manager: nullableText })),
  referenced_files: z.array(evidence.extend({ path: z.string(), present: z.boolean() })),
  shell_snippets: z.array(evidence),
  files: z.array(
    z.object({ path: z.string(), sha256: z.string(), size: z.number(), executable: z.boolean() }),
  ),
  left_out: z.array(z.object({ path: z.string(), reason: z.string() })),
});

export type SubjectEntry = z.infer<typeof subject>;
export type EffectEntry = z.infer<typeof effect>;
export type EvidenceEntry = z.infer<typeof evidence>;
