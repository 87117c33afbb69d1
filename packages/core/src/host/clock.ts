import { CommandError } from '../errors.ts';
import type { Environment } from './environment.ts';

const LAST_SECOND_OF_9999 = 253_402_300_799;

/** The time to stamp on artifacts. `SOURCE_DATE_EPOCH` fixes it; ledgers and limits never use it. */
export function artifactTime({ SOURCE_DATE_EPOCH: epoch }: Environment): Date {
  if (!epoch) return new Date();
  if (/^\d+$/.test(epoch) && Number(epoch) <= LAST_SECOND_OF_9999)
    return new Date(Number(epoch) * 1000);
  throw new CommandError(
    'usage',
    `SOURCE_DATE_EPOCH is "${epoch}". Set it to whole seconds since 1970, or unset it.`,
  );
}
