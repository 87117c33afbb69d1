import { readEarlierMap } from '@ouroboros-hermes/core/output/read-map';
import { decodeText } from '@ouroboros-hermes/hermes-parse/files/decode-text';
import * as z from 'zod';
import { RISK_MAP_FILE, RISK_MAP_VERSION } from '../risk-map.ts';

// Only what is compared, with open vocabularies. What is optional, the first release did not write.
const names = z.array(z.string());
const optionalText = z.string().nullable();

const entry = z.object({
  id: z.string(),
  kind: z.string(),
  profile: z.string(),
  name: z.string(),
  stem: z.string(),
  content_sha256: z.string().optional(),
  prompt: z.string(),
  schedule: z.object({ text: z.string() }),
  will_fire: z.boolean().nullable(),
  skills: z.array(z.object({ name: z.string() })),
  script: z.object({ path: z.string() }).nullable(),
  monitor: z.object({ kind: z.string(), source: z.string() }).nullish(),
  interpreter: optionalText.optional(),
  recipients: z.array(
    z.object({
      route: z.string(),
      platform: optionalText,
      fingerprint: optionalText.optional(),
    }),
  ),
  risk_classes: names,
  permissions: names,
  secrets: names,
  hosts: names.optional(),
  unknown_fields: z.array(z.object({ name: z.string(), sha256: z.string() })).optional(),
  findings: z.array(z.object({ rule: z.string() })).default([]),
  unanalysed: z.array(z.object({ file: z.string(), runnable: z.boolean() })),
  hostility: z.array(z.object({ rule: z.string(), file: z.string(), confidence: z.string() })),
  reach: z.object({ permissions: names, mcp_servers: names }),
});

const comparable = z.object({
  jobs: z.array(entry),
  webhooks: z.array(entry),
  blueprints: z.array(entry),
  diagnostics: z.array(
    z.object({ code: z.string(), file: z.string(), stem: optionalText, message: z.string() }),
  ),
});

/** The part of a risk map that a review looks at. */
export type Comparable = z.infer<typeof comparable>;
export type ComparableEntry = z.infer<typeof entry>;

export function readBaseline(path: string, program: string): { file: string; map: Comparable } {
  return readEarlierMap(path, {
    title: 'risk map',
    version: RISK_MAP_VERSION,
    fileName: RISK_MAP_FILE,
    schema: comparable,
    decode: decodeText,
    advice: `Name a folder that import wrote, or make a map with: ${program} inspect PATH --json > map.json`,
  });
}
