import * as z from 'zod';

/** A schema as it is published: for readers, so that keys added later stay valid. */
export function renderJsonSchema(schema: z.ZodType): string {
  return `${JSON.stringify(z.toJSONSchema(schema, { io: 'input' }), null, 2)}\n`;
}
