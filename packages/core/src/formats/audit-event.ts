import * as z from 'zod';

/** One line of a ledger. It is the host's audit event 0.1, which allows no further keys. */
export const auditEventSchema = z
  .strictObject({
    schema_version: z.literal('0.1'),
    event_type: z.enum([
      'plugin.invoked',
      'plugin.permission_used',
      'plugin.completed',
      'plugin.failed',
    ]),
    occurred_at: z.iso.datetime(),
    plugin: z.strictObject({
      name: z.string(),
      version: z.string(),
      source_type: z.literal('local_path'),
    }),
    command: z.strictObject({
      namespace: z.string(),
      name: z.string(),
      argv: z.array(z.string()).optional(),
    }),
    trust_state: z.enum(['discovered', 'installed', 'trusted', 'disabled', 'blocked']),
    capabilities_used: z.array(z.string()),
    permissions_used: z.array(z.string()),
    provenance: z.record(z.string(), z.string()),
    result: z.strictObject({
      status: z.enum(['success', 'blocked', 'failed']),
      message: z.string().optional(),
    }),
  })
  .meta({ title: 'Audit event' });

export type AuditEvent = z.infer<typeof auditEventSchema>;
