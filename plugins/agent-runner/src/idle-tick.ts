import { writeSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { SCHEMA_VERSION } from '@ouroboros-hermes/core/formats/version';
import { detectHost, resolveUserPath } from '@ouroboros-hermes/core/host/host';
import { markTick } from '@ouroboros-hermes/supervisor/schedule/folder';
import { foldersWithWork } from '@ouroboros-hermes/supervisor/schedule/due';

export const NOTHING_DUE = 'Nothing is due.';

/**
 * Answers a tick that has nothing to do, before the commands are loaded and the ledger is opened.
 * False if there is work, and on any doubt.
 */
export async function answer(args: string[]): Promise<boolean> {
  try {
    const { values } = parseArgs({
      args,
      options: { json: { type: 'boolean' }, 'state-dir': { type: 'string' } },
    });
    const host = detectHost('hermes-agent-runner', process.env, process.cwd());
    const stateDir = resolveUserPath(values['state-dir'] ?? host.stateDir, host);
    const now = new Date();
    if ((await foldersWithWork(stateDir, now)).length > 0) return false;
    markTick(stateDir, now);
    const document = { schema_version: SCHEMA_VERSION, started: [], not_started: [], missed: [] };
    // Opening `process.stdout` would cost as much as all the rest.
    writeSync(1, `${values.json ? JSON.stringify(document, null, 2) : NOTHING_DUE}\n`);
    return true;
  } catch {
    return false;
  }
}
