import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { CommandError } from '@ouroboros-hermes/core/errors';
import { sha256 } from '@ouroboros-hermes/core/hash';
import {
  type Environment,
  projectVariables,
  withoutVariables,
} from '@ouroboros-hermes/core/host/environment';
import { writeFileAtomic } from '@ouroboros-hermes/core/output/atomic-file';
import { fileText } from '@ouroboros-hermes/supervisor/system/files';
import { inMainCheckout } from '@ouroboros-hermes/supervisor/system/git/main-checkout';
import { identify } from '@ouroboros-hermes/supervisor/system/processes/identity';
import { folderOfProcess } from '@ouroboros-hermes/supervisor/system/processes/process-table';
import { runtimeFile } from '../runtime/files.ts';

/** The `ooo` that started us. No variable or argument tells of it. */
export interface Caller {
  /** The same for all of its calls. */
  run: string;
  /** Where it was typed, and the checkout that the workspace is a worktree of. */
  folders: [typedIn: string, ...string[]];
  /** Without what a project put there. */
  env: Environment;
  /** For what its calls must remember. It goes once the caller has ended. */
  notes: string;
}

export function callerOf(stateDir: string, workspace: string): Caller {
  const [name, typedIn] = [nameOf(process.ppid), folderOfProcess(process.ppid)];
  if (name === undefined || typedIn === undefined) {
    const message = `Cannot tell where ooo (process ${process.ppid}) was started, and so which .env it loaded. Start it as the same user.`;
    throw new CommandError('unknown_caller', message);
  }
  const checkout = inMainCheckout(workspace);
  const folders: Caller['folders'] = checkout ? [typedIn, checkout] : [typedIn];
  const notes = notesOf(runtimeFile(stateDir, 'callers'), name);
  const names = remembered(join(notes, 'variables'), [
    ...[workspace, ...folders].flatMap((folder) => projectVariables(process.env, folder)),
    ...Object.keys(process.env).filter((each) => each.startsWith('OUROBOROS_PLUGIN_')),
  ]);
  return {
    run: sha256(name).slice(0, 12),
    folders,
    env: withoutVariables(process.env, names),
    notes,
  };
}

function nameOf(pid: number): string | undefined {
  const identity = identify(pid);
  return identity && `${pid}-${sha256(identity.started).slice(0, 12)}`;
}

function notesOf(callers: string, caller: string): string {
  mkdirSync(join(callers, caller), { recursive: true, mode: 0o700 });
  for (const each of readdirSync(callers)) {
    if (each !== caller && nameOf(Number.parseInt(each)) !== each)
      rmSync(join(callers, each), { recursive: true, force: true });
  }
  return join(callers, caller);
}

/** `ooo` keeps a project's variables though a worker then deletes the `.env`, so we keep their names. */
function remembered(file: string, names: readonly string[]): string[] {
  const all = [...new Set([...fileText(file).split('\n'), ...names])].filter(
    (name) => name in process.env,
  );
  writeFileAtomic(file, all.join('\n'), { flush: false });
  return all;
}
