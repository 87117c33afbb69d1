import * as z from 'zod';

/** The arguments that best say what a call is about, most telling first. */
const TELLING_ARGUMENTS = 'command code url urls query pattern path name goal action patch'.split(
  ' ',
);

const outcomeSchema = z.object({
  exit_code: z.number().nullish().catch(null),
  error: z.string().nullish().catch(null),
  success: z.boolean().optional().catch(undefined),
});

/** What a call is about, in a few words. */
export function summaryOf(args: Readonly<Record<string, unknown>>): string {
  const tellingIn = (holder: unknown): unknown =>
    TELLING_ARGUMENTS.map((name) => (holder as typeof args | null)?.[name]).find(Boolean);
  // Some tools take a list of tasks or operations, each with arguments of its own.
  return [tellingIn(args) ?? Object.values(args).flat().map(tellingIn)]
    .flat()
    .filter((item) => typeof item === 'string')
    .join(' ');
}

/** How a call failed, if it did. Hermes's own status calls some failed commands `ok`. */
export function failureOf(status: string, result: string): string | undefined {
  const { exit_code, error, success } = outcomeOf(result);
  if (error) return error;
  if (exit_code) return `exit ${exit_code}`;
  if (status === 'ok') return success === false ? 'failed' : undefined;
  return status === 'error' ? 'failed' : status;
}

function outcomeOf(result: string): Partial<z.infer<typeof outcomeSchema>> {
  try {
    return outcomeSchema.parse(JSON.parse(result));
  } catch {
    return {};
  }
}
