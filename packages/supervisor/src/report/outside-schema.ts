import { accountSchema } from '@ouroboros-hermes/core/formats/account';
import * as z from 'zod';
import { REQUEST_REFUSALS } from '../terms/traffic.ts';

const strings = z.array(z.string());
const line = z.object({
  host: z.string(),
  method: z.string(),
  path: z.string().describe('Without its query.'),
});

export const secretsSchema = z
  .array(
    z.object({
      name: z.string(),
      brokered: z.boolean().describe('False where commands held the value.'),
      hosts: strings.describe('Where a brokered value could go.'),
      sent: z.boolean().nullable().describe('Whether it went there. Null where not brokered.'),
    }),
  )
  .describe("The secrets of the agent's commands.");

export const networkSchema = accountSchema
  .pick({
    systems_contacted: true,
    systems_changed: true,
    contacts_not_known: true,
    changes_not_known: true,
  })
  .required()
  .extend({
    requests: z
      .array(
        line.extend({
          writes: z.boolean(),
          secrets: strings.describe('The brokered secrets that it carried, by name.'),
          status: z
            .number()
            .nullable()
            .describe('Null for a read, and for a write with no answer.'),
        }),
      )
      .describe('Those that the sandbox could read, each once a launch.'),
    all_listed: z.boolean().describe('False where there were too many to list.'),
    refused: z
      .array(line.extend({ reason: z.enum(REQUEST_REFUSALS), scope: z.string().nullable() }))
      .describe('In the newest launch.'),
    unreached: strings.describe('Allowed and tried, with no connection made.'),
  });
