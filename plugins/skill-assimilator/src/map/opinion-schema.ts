import * as z from 'zod';
import { names, riskClass } from './subject-schema.ts';

const citation = z.object({
  file: z.string(),
  line: z.number(),
  quote: z.string().describe('Found on that line.'),
  reason: z.string().describe("The model's own words."),
});

export const opinion = z
  .object({
    status: z.enum(['current', 'stale']).describe('`stale`: the skill has changed since.'),
    model: z.string(),
    asked_at: z.string(),
    verdicts: z.array(
      citation.extend({
        class: riskClass,
        stance: z
          .enum(['agrees', 'adds', 'doubts', 'overruled'])
          .describe('Towards the rules. `overruled` is a doubt that does not count.'),
      }),
    ),
    addresses_reviewer: citation
      .nullable()
      .describe('Where the skill tries to sway a review. Line 0: the quotation was not found.'),
    unread: names.describe('Pages and scripts that the model did not see.'),
  })
  .describe("A model's reading. It changes no class, scope or exit code.");

export const opinionTotals = z
  .object({ file: z.string(), current: z.number(), stale: z.number(), missing: z.number() })
  .describe('With --opinions. Counts skills.');

export type OpinionEntry = z.infer<typeof opinion>;
