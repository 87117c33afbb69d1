import { sourceSchema } from '@ouroboros-hermes/core';
import { RISK_CLASSES } from '@ouroboros-hermes/hermes-parse';
import * as z from 'zod';

const names = z.array(z.string());
const optionalText = z.string().nullable();
const riskClass = z.enum(RISK_CLASSES);

const evidence = z.object({
  rule: z.string(),
  file: z.string().describe("Relative to the skill's folder."),
  line: z.number(),
  snippet: z.string(),
});
const mention = evidence.extend({ name: z.string() });
const effect = evidence.extend({
  effect: z.string(),
  scopes: names,
  service: optionalText,
  context: z.string(),
  confidence: z.enum(['high', 'medium', 'low']),
  caveat: optionalText,
});

const hermesView = z.object({
  name: optionalText.describe('As Hermes lists it; null where it does not.'),
  description: optionalText,
  unlisted_because: optionalText,
  loads: z.boolean(),
  refused_because: optionalText,
  variables: names,
  slash_command: optionalText,
  misread: z.boolean().describe('Hermes does not read the file as its author meant it.'),
  frontmatter: z
    .record(z.string(), z.unknown())
    .optional()
    .describe('Present where it is misread.'),
});

const skill = z.object({
  id: z.string().describe('Unique in the document.'),
  name: z.string().describe('As written.'),
  description: z.string(),
  version: optionalText,
  path: z.string().describe('Its folder, relative to the inspected path.'),
  category: optionalText,
  origin: z.string(),
  profile: optionalText,
  linked_from: optionalText.describe(
    'Where it really is, if it is linked in from outside the inspected tree.',
  ),
  disabled: z.boolean(),
  disabled_on: names.describe('Chat platforms.'),
  sha256: z.string().describe('Of SKILL.md.'),
  content_sha256: z.string().describe('Of all its files.'),
  risk_classes: z.array(riskClass),
  permissions: names.describe('The scopes that it needs.'),
  secrets: names.describe('The variables that hold a key, token or password.'),
  findings: z
    .array(effect.extend({ class: riskClass }))
    .describe('The evidence for its risk classes.'),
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
  environment_variables: z.array(
    mention.extend({ secret: z.boolean(), declared_in: optionalText, optional: z.boolean() }),
  ),
  external_tools: z.array(mention),
  hosts: z.array(mention),
  hermes_tools: z.array(mention),
  setup_requirements: z.array(mention.extend({ kind: z.string(), manager: optionalText })),
  referenced_files: z.array(evidence.extend({ path: z.string(), present: z.boolean() })),
  shell_snippets: z.array(evidence),
  inline_shell: z.array(
    z.object({ command: z.string(), line: z.number(), accidental: z.boolean() }),
  ),
  template_variables: names,
  blueprint: z.object({ schedule: z.string(), deliver: z.string() }).nullable(),
  files: z.array(
    z.object({ path: z.string(), sha256: z.string(), size: z.number(), executable: z.boolean() }),
  ),
  left_out: z.array(z.object({ path: z.string(), reason: z.string() })),
  frontmatter: z.record(z.string(), z.unknown()),
  hermes_view: hermesView,
});

const diagnostic = z.object({
  code: z.string(),
  severity: z.enum(['error', 'warning', 'info']),
  file: z.string().describe('Relative to the inspected path.'),
  line: z.number().nullable(),
  message: z.string(),
});

const claim = z.object({ kind: z.string(), name: z.string(), file: optionalText });

/** What `inspect --json` prints, `catalog` writes as JSON, and `convert` writes for one skill. */
export const capabilityMapSchema = z
  .object({
    schema_version: z.string(),
    generator: z.string(),
    generator_version: z.string(),
    hermes_version: z.string().describe('The Hermes release whose rules were applied.'),
    source: sourceSchema,
    kind: z.string().describe('What the inspected path is: repository, home, folder or skill.'),
    summary: z.object({ skills: z.number(), risk_classes: z.record(riskClass, z.number()) }),
    skills: z.array(skill),
    bundles: z.array(
      z.object({
        name: z.string(),
        command: z.string(),
        file: z.string(),
        profile: z.string(),
        members: z.array(z.object({ reference: z.string(), skill_id: optionalText })),
      }),
    ),
    slash_commands: z.array(
      z.object({
        command: z.string(),
        profile: optionalText,
        owner: claim,
        shadowed: z.array(claim),
      }),
    ),
    collisions: z.array(
      z.object({
        name: z.string(),
        profile: optionalText,
        skill_ids: names,
        other_files: names,
        identical: z.boolean(),
      }),
    ),
    diagnostics: z.array(diagnostic),
  })
  .meta({ title: 'Capability map' });

export type CapabilityMap = z.infer<typeof capabilityMapSchema>;
export type SkillEntry = z.infer<typeof skill>;
export type EffectEntry = z.infer<typeof effect>;
export type EvidenceEntry = z.infer<typeof evidence>;
export type DiagnosticEntry = z.infer<typeof diagnostic>;
