import * as z from 'zod';
import { names } from '../subject-schema.ts';

export const attention = z.object({
  id: z.string(),
  kind: z.enum(['skill', 'plugin', 'setting']),
  score: z.number().describe('It only orders this list, and may change between versions.'),
  reasons: names.describe('For people, the weightiest first.'),
  codes: names.describe('For programs: one for each reason.'),
  evidence: z
    .object({
      file: z.string().describe("Relative to the skill's or plugin's folder, or else to the home."),
      line: z.number().nullable(),
      snippet: z.string(),
    })
    .nullable()
    .describe('For the first reason that has any.'),
});

export type Attention = z.infer<typeof attention>;
