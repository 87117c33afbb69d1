import * as z from 'zod';

// Only what is compared, with open vocabularies, so that a map of any 1.x release will do.
const list = <Item extends z.ZodType>(item: Item) => z.array(item).default([]);
const names = list(z.string());
const named = list(z.object({ name: z.string() }));
const optionalText = z.string().nullable().default(null);

const certainty = z.record(z.string(), z.string().optional()).optional();

const files = list(
  z.object({ path: z.string(), sha256: z.string(), executable: z.boolean().optional() }),
);

const skill = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string().default(''),
  profile: optionalText,
  path: z.string(),
  disabled: z.boolean().optional(),
  content_sha256: z.string(),
  risk_classes: z.array(z.string()),
  certainty,
  permissions: names,
  secrets: names,
  hosts: named,
  external_tools: named,
  hermes_tools: named,
  findings: list(z.object({ rule: z.string(), confidence: z.string().optional() })),
  hostility: list(z.object({ rule: z.string(), file: z.string(), confidence: z.string() })),
  unanalysed: list(z.object({ file: z.string(), runnable: z.boolean() })),
  files,
});

const plugin = skill.extend({
  kind: z.string().default(''),
  loads: z.boolean().nullable(),
  registrations: list(z.object({ kind: z.string(), name: optionalText })),
  monkey_patches: list(z.object({ target: z.string() })),
});

const setting = z.object({
  id: z.string(),
  kind: z.string().default(''),
  content_sha256: z.string(),
  entry_sha256: z.string().optional(),
  files: files.optional(),
  profile: optionalText,
  enabled: z.boolean().nullable(),
  endpoint: optionalText,
  credentials: names,
  literal_secrets: names,
  risk_classes: names,
  certainty,
  programs: names,
  file: z.string(),
  hosts: names,
  hostility: list(z.object({ rule: z.string(), confidence: z.string() })),
  unanalysed: list(z.object({ runnable: z.boolean() })),
  details: z.record(z.string(), z.unknown()).default({}),
});

export const comparable = z.object({
  skills: z.array(skill),
  plugins: list(plugin),
  settings: list(setting),
});

/** The part of a capability map that a review looks at. */
export type Comparable = z.infer<typeof comparable>;
