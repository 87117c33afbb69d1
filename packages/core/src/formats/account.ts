import * as z from 'zod';

export const sourceSchema = z.object({
  path: z.string(),
  git_commit: z.string().nullable(),
  runtime: z.object({
    name: z.string(),
    version: z.string().nullable().describe('Null where the source does not say.'),
  }),
});

export const nextCommandSchema = z.object({ command: z.string(), reason: z.string() });

const gaps = z.array(z.object({ system: z.string(), reason: z.string() })).optional();

/** An empty list of systems means "none" only where its list here is empty or absent. */
export const notKnownShape = {
  contacts_not_known: gaps.describe('What may have been contacted, or made a contact, unseen.'),
  changes_not_known: gaps.describe('What may have been changed, or made a change, unseen.'),
};

/** What every command answers about itself, whether it succeeds or not. */
export const accountSchema = z
  .object({
    source: sourceSchema.nullable().describe('What was inspected or run, and at which version.'),
    files_read: z.array(z.string()).describe("Absolute, or relative to the source's path."),
    files_written: z.array(z.string()),
    permissions_used: z.array(z.string()),
    systems_contacted: z.array(z.string()),
    systems_changed: z.array(z.string()),
    ...notKnownShape,
    credentials_required: z.array(z.string()),
    artifacts: z.array(z.object({ path: z.string(), sha256: z.string() })),
    resume: z.string().describe('The command that takes the work up again, or shows it.'),
    downstream: z.array(nextCommandSchema).describe('What `ooo auto` or a harness can do next.'),
  })
  .meta({ title: 'Account' });

export type Account = z.infer<typeof accountSchema>;
export type Source = z.infer<typeof sourceSchema>;
export type NextCommand = z.infer<typeof nextCommandSchema>;
