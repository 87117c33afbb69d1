import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { EVERYDAY, Rig } from '../support/rig.ts';

// Evidence of the host's contract. When this fails, the host may have gained a status surface
// for plugins, and our sessions should show there.

const rig = await Rig.create(EVERYDAY);

interface Reach {
  hooks: string[];
  variables: string[];
}

test('the pinned Ouroboros gives a plugin no way into its status', async () => {
  const hermes = rig.executable(join(rig.user.root, 'slow-hermes'), '#!/bin/sh\nexec sleep 600');
  const { json } = await rig.ooo(['run', 'Take your time.', '--hermes', hermes, '--detach']);
  expect(json.status).toBe('running');

  // `ooo status`, the TUI and the MCP tools read the event store, which the call did not create.
  const stored = readdirSync(join(rig.user.home, '.ouroboros'), { recursive: true });
  expect(stored.filter((name) => String(name).endsWith('.db'))).toEqual([]);
  const { stdout, stderr } = await rig.user.ooo(['status', 'executions', '--all']);
  expect(stdout + stderr).toMatch(/executions?/i);
  expect(stdout + stderr).not.toContain(json.session_id);

  const probe = join(import.meta.dirname, 'plugin_reach.py');
  expect(await rig.user.python<Reach>('ouroboros', probe)).toEqual({
    hooks: [
      'after_invocation',
      'after_tool_call',
      'before_invocation',
      'before_tool_call',
      'on_cancel',
      'on_error',
      'on_rewind',
    ],
    variables: [
      'OUROBOROS_PLUGIN_HOME',
      'OUROBOROS_PLUGIN_OUTPUT_DIR',
      'OUROBOROS_PLUGIN_REWIND_PAYLOAD',
      'OUROBOROS_PLUGIN_TOOL_CALL_PAYLOAD',
      'OUROBOROS_PLUGIN_WORKDIR',
    ],
  });
});
