import { join } from 'node:path';
import type { GuardedReader } from '../../files/guarded-reader.ts';
import type { HermesRelease } from '../../home/releases.ts';
import type { Candidate } from '../plugin.ts';

/** The words by which each loader of providers knows one of its own. */
const MARKERS = [
  ['memory', /register_memory_provider|MemoryProvider/],
  ['cron', /register_cron_scheduler|CronScheduler/],
  ['computer_use', /register_computer_use_provider|ComputerUseProvider/],
] as const;
const DEFINES_MEMORY =
  /register_memory_provider *\(|^\s*class \w+ *\([^)]{0,400}MemoryProvider\b|MemoryProvider as /m;

/** @param opening The start of a plugin's `__init__.py`. */
export function offersIn(opening: string, { has }: HermesRelease): Candidate['offers'] {
  return MARKERS.filter(
    ([offer, marker]) => marker.test(opening) && (offer !== 'computer_use' || has.providersByKind),
  ).map(([offer]) => offer);
}

/** The loader of memory providers also reads the modules beside `__init__.py`. */
export function definesMemoryProvider(reader: GuardedReader, folder: string): boolean {
  const within = reader.stat(folder)?.realPath;
  return (reader.list(folder) ?? []).some(({ name }) => {
    const file = name.endsWith('.py') && reader.readText(join(folder, name), { within });
    return file && file.ok && DEFINES_MEMORY.test(file.text);
  });
}
