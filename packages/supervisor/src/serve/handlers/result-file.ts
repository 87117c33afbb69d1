import { basename, join, resolve } from 'node:path';
import { writeFileAtomic } from '@ouroboros-hermes/core/output/atomic-file';
import type { Grant } from '../../terms/grant.ts';
import type { LaunchPlan } from '../../terms/plan.ts';
import type { ToolCall } from '../../terms/verdict.ts';
import type { Oversight } from '../oversight.ts';

// A job's Seed asks for a file in place of a delivery, though the job may have no right to write.

export const RESULT_TOOL = 'write_file';

export function writesResult({ tool, args, cwd }: ToolCall, { resultFile }: LaunchPlan): boolean {
  return (
    tool === RESULT_TOOL &&
    typeof args.content === 'string' &&
    resolve(cwd, String(args.path)) === resultFile
  );
}

/** For that one call. */
export function withWriting(grant: Grant): Grant {
  const { only } = grant.narrowing;
  return {
    ...grant,
    narrowing: { ...grant.narrowing, only: only && [...only, 'filesystem:write'] },
  };
}

/** The sandbox keeps the workspace read-only, so we write it. Returns where Hermes's tool may. */
export function saveResult({ args, cwd }: ToolCall, { places, recorder }: Oversight): string {
  const file = resolve(cwd, String(args.path));
  recorder.write(() => writeFileAtomic(file, String(args.content)));
  return join(places.temporary, basename(file));
}
