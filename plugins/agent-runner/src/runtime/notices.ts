import { existsSync } from 'node:fs';
import type { Host } from '@ouroboros-hermes/core/host/host';
import { fileText } from '@ouroboros-hermes/supervisor/system/files';
import { runtimeFile } from './files.ts';

/** What the user should hear about the runtime. Undefined while it is off, which costs no parser. */
export async function runtimeNotices(
  host: Host,
): Promise<{ problems: string[]; refusal: string | null } | undefined> {
  if (!existsSync(runtimeFile(host.stateDir, 'record'))) return undefined;
  const refusal = fileText(runtimeFile(host.stateDir, 'refusal'));
  return {
    problems: (await import('./problems.ts')).runtimeProblems(host),
    refusal: refusal ? `Ouroboros's last call of Hermes was refused: ${refusal}` : null,
  };
}

export async function runtimeWarnings(host: Host): Promise<string[]> {
  const { problems = [], refusal } = (await runtimeNotices(host)) ?? {};
  return [...problems, ...(refusal ? [refusal] : [])];
}
