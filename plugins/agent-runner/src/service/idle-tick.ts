import { parseArgs } from 'node:util';
import { SCHEMA_VERSION } from '@ouroboros-hermes/core/formats/version';
import { detectHost, resolveUserPath } from '@ouroboros-hermes/core/host/host';
import { markTick } from '@ouroboros-hermes/supervisor/schedule/folder';
import { foldersWithWork } from '@ouroboros-hermes/supervisor/schedule/idle';

export const NOTHING_DUE = 'Nothing is due.';

/**
 * Answers a tick that has nothing to do, before the commands are loaded and the ledger is opened.
 * False for any other call, and on any doubt.
 */
export function answerIdleTick(args: string[]): boolean {
  if (args[0] !== 'schedule' || args[1] !== 'tick') return false;
  try {
    const { values } = parseArgs({
      args: args.slice(2),
      options: { json: { type: 'boolean' }, 'state-dir': { type: 'string' } },
    });
    const host = detectHost('hermes-agent-runner', process.env, process.cwd());
    const stateDir = resolveUserPath(values['state-dir'] ?? host.stateDir, host);
    const now = new Date();
    if (foldersWithWork(stateDir, now).length > 0) return false;
    markTick(stateDir, now);
    const document = { schema_version: SCHEMA_VERSION, started: [], not_started: [], missed: [] };
    console.log(values.json ? JSON.stringify(document, null, 2) : NOTHING_DUE);
    return true;
  } catch {
    return false;
  }
}
