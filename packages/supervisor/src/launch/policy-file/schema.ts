import * as z from 'zod';
import { ALL_SCOPES } from '../../terms/grant.ts';

export const POLICY_VERSION = '1.0';

const listOf = <Item extends z.ZodType>(item: Item, description: string) =>
  z.union([z.array(item), z.string()]).describe(description);
const scope = z.enum(ALL_SCOPES);
const most = z.number().positive();

/** `hermes-policy.yaml`, as it is published. A list may also be one text with commas. */
export const policySchema = z
  .strictObject({
    schema_version: z.union([z.string(), z.number()]),
    only: listOf(scope, 'Grant only these of the trusted scopes, besides launching and reading.'),
    deny: listOf(scope, 'Leave these scopes out.'),
    only_tool: listOf(z.string(), 'Allow only the MCP and plugin tools that match; * is any text.'),
    host: listOf(z.string(), 'Reach only these hosts, and their subdomains.'),
    sandbox: z.enum(['auto', 'required', 'strict']).describe('Refuse to run less confined.'),
    timeout: most.describe('The most seconds that a launch may take.'),
    max_turns: most.int().describe('The most model calls of a launch.'),
    max_tokens: most.int().describe('The most tokens of a launch.'),
    max_cost: most.describe('The most dollars that a launch may cost, where that is known.'),
    idle_timeout: most.describe('The most seconds that a chat may be detached and idle.'),
  })
  .partial()
  .meta({ title: 'hermes-policy.yaml' });

export type PolicyKey = keyof typeof policySchema.shape;
