import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CommandError, messageOf } from '@ouroboros-hermes/core/errors';
import { assertReadableVersion } from '@ouroboros-hermes/core/formats/version';
import { writeFileAtomic } from '@ouroboros-hermes/core/output/atomic-file';
import { shellCommand } from '@ouroboros-hermes/core/text/shell';
import { RUNNER } from '@ouroboros-hermes/supervisor/author';
import { scope, settings } from '@ouroboros-hermes/supervisor/session/log/launch-schema';
import * as z from 'zod';
import { runtimeFile } from './files.ts';

const RECORD_VERSION = '1.0';

/** What `runtime on` fixed. The stand-in takes nothing of this from its environment. */
const recordSchema = z.object({
  /** Each call brings its own workspace. */
  settings,
  allow: z.array(scope),
  secrets: z.array(z.string()),
  preset: z.string().optional(),
  keeps_verify_commands: z.boolean(),
  lockfile: z.string(),
  trust_root: z.string(),
  /** Node, and the stand-in's script. */
  programs: z.array(z.string()),
  /** Ouroboros's `config.yaml`, as it was. */
  config_before: z.string(),
});

export type RuntimeRecord = z.infer<typeof recordSchema>;

/** Undefined while the runtime is off. */
export function readRuntime(stateDir: string): RuntimeRecord | undefined {
  const file = runtimeFile(stateDir, 'record');
  if (!existsSync(file)) return undefined;
  try {
    const document: unknown = JSON.parse(readFileSync(file, 'utf8'));
    assertReadableVersion(document, file, RECORD_VERSION);
    return recordSchema.parse(document);
  } catch (error) {
    if (error instanceof CommandError) throw error;
    const cause = error instanceof z.ZodError ? 'it is not as it was written' : messageOf(error);
    const message = `Cannot read ${file}: ${cause}.\nRestore it, or delete it and run: ooo-hermes runtime on`;
    throw new CommandError('runtime_unreadable', message);
  }
}

export function writeRuntime(stateDir: string, record: RuntimeRecord): void {
  mkdirSync(join(stateDir, 'runtime'), { recursive: true, mode: 0o700 });
  const document = { schema_version: RECORD_VERSION, generator: RUNNER.name, ...record };
  writeFileAtomic(runtimeFile(stateDir, 'record'), `${JSON.stringify(document, null, 2)}\n`, {
    mode: 0o600,
  });
  writeFileAtomic(runtimeFile(stateDir, 'launcher'), launcherOf(stateDir, record), { mode: 0o700 });
}

/** Ouroboros takes one path, with no arguments. */
export function launcherOf(stateDir: string, { programs }: RuntimeRecord): string {
  return `#!/bin/sh\nexec ${shellCommand(...programs, stateDir)} "$@"\n`;
}
