import * as z from 'zod';

const identifier = z.string().regex(/^[a-z0-9][a-z0-9-]{1,62}[a-z0-9]$/);
const risk = z.enum(['read_only', 'write', 'destructive']);

const argument = z.strictObject({
  name: z.string().regex(/^[a-z][a-z0-9_-]*$/),
  type: z.enum(['string', 'boolean', 'integer', 'path', 'url']),
  required: z.boolean(),
  description: z.string().optional(),
});

const command = z.strictObject({
  namespace: identifier,
  name: z.string().regex(/^[a-z0-9][a-z0-9-]{0,62}[a-z0-9]$/),
  summary: z.string().min(1),
  usage: z.string().min(1),
  risk,
  requires_confirmation: z.boolean().optional(),
  arguments: z.array(argument).optional(),
});

const capability = z.strictObject({
  name: z.enum(['seed', 'ledger', 'state', 'provenance', 'runtime', 'mcp', 'handoff', 'progress']),
  access: z.enum(['read', 'write', 'execute', 'attach']),
  reason: z.string().optional(),
});

const permission = z.strictObject({
  scope: z.string().regex(/^[a-z][a-z0-9_-]*(?::[a-z][a-z0-9_-]*){0,3}$/),
  risk,
  required: z.boolean(),
  reason: z.string().optional(),
});

/** `ouroboros.plugin.json`, schema 0.1, without the extensions that only some hosts accept. */
export const manifestSchema = z.strictObject({
  schema_version: z.literal('0.1'),
  name: identifier,
  version: z.string().regex(/^\d+\.\d+\.\d+$/),
  description: z.string().optional(),
  source: z.strictObject({
    type: z.enum(['local_path', 'plugin_home']),
    path: z.string().min(1),
    repository: z.string().min(1).optional(),
  }),
  commands: z.array(command).min(1),
  capabilities: z.array(capability),
  permissions: z.array(permission),
  entrypoint: z.strictObject({ type: z.literal('command'), command: z.string().min(1) }),
});

export type Manifest = z.infer<typeof manifestSchema>;
export type Capability = z.infer<typeof capability>;
export type Permission = z.infer<typeof permission>;
export type PermissionRisk = z.infer<typeof risk>;
