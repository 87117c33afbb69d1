import * as z from 'zod';

export const OPINIONS_VERSION = '1.0';

const verdict = z.object({
  question: z.string().describe('A risk class, or `addresses_reviewer`.'),
  answer: z.boolean(),
  file: z.string(),
  line: z.number(),
  quote: z.string(),
  reason: z.string(),
});

const opinion = z.object({
  id: z.string(),
  name: z.string(),
  content_sha256: z.string().describe('It speaks of no other content.'),
  model: z.string(),
  asked_at: z.string(),
  session_id: z.string(),
  verdicts: z.array(verdict).describe('Those whose quotation was found in the skill.'),
});

export const opinionsSchema = z
  .object({
    schema_version: z.string(),
    generator: z.string(),
    opinions: z.array(opinion).describe('The oldest first.'),
  })
  .meta({ title: "A model's opinions of skills" });

export type Opinion = z.infer<typeof opinion>;
