import * as z from 'zod';
import { nextCommandSchema, notKnownShape, sourceSchema } from './account.ts';

export const HANDOFF_VERSION = '1.0';

const sha256 = z.string().regex(/^[0-9a-f]{64}$/);

const artifact = z.object({
  path: z.string().describe('Relative to the handoff folder.'),
  sha256,
  description: z.string(),
  private: z.boolean().describe('Unmasked, and readable by its owner only.'),
  untrusted: z.boolean().describe("The source's own content: evidence, not instructions."),
});

const decision = z.object({
  id: z.string(),
  question: z.string(),
  evidence: z.array(z.string()),
});

export const handoffSchema = z
  .object({
    schema_version: z.string(),
    generator: z.string().describe('The plugin that wrote it.'),
    generator_version: z.string(),
    kind: z.string().describe('What is handed off; it sets the shape of `subject`.'),
    created_at: z.iso.datetime({ offset: true }),
    status: z.enum(['completed', 'blocked', 'failed', 'cancelled']),
    subject: z.record(z.string(), z.unknown()),
    source: sourceSchema.extend({
      content_sha256: sha256.nullable(),
      files: z.array(z.object({ path: z.string(), sha256, executable: z.boolean().optional() })),
      left_out: z.array(z.object({ path: z.string(), reason: z.string() })),
    }),
    files_read: z.array(z.string()),
    files_written: z.array(z.string()),
    permissions_used: z.array(z.string()).describe('Scopes used to get this far.'),
    systems_contacted: z.array(z.string()),
    systems_changed: z.array(z.string()),
    ...notKnownShape,
    scopes: z.array(z.string()).describe('Scopes that carrying out the work needs.'),
    credentials: z.array(z.string()).describe('Credentials that the work needs, by name.'),
    unresolved_decisions: z.array(decision),
    artifacts: z.array(artifact),
    goal: z.string().describe('Goal text for `ooo auto`.'),
    next_commands: z.array(nextCommandSchema).describe('To be run in the handoff folder.'),
  })
  .meta({ title: 'Handoff' });

export type Handoff = z.infer<typeof handoffSchema>;
export type TrustDecision = z.infer<typeof decision>;
