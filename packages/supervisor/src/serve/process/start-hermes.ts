import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { installGate } from '../../gate/install.ts';
import { startingEnvironment } from '../../policy/environment.ts';
import { GRACE_MILLISECONDS } from '../../system/processes/family.ts';
import { identify } from '../../system/processes/identity.ts';
import { MARK_VARIABLE } from '../../system/processes/process-table.ts';
import { temporaryFolderIn } from '../../session/store/runtime-folder.ts';
import type { HermesCommand, HermesProcess } from './hermes-process.ts';
import { StreamFile } from './stream-file.ts';
import type { Oversight } from '../oversight.ts';
import { commandFor, STOCK_PLUGINS } from './wrapper.ts';

interface Invitation {
  socket: string;
  token: string;
}

/** Returns the error if the executable cannot be started. */
export function startHermes(
  oversight: Oversight,
  invitation: Invitation,
): Promise<HermesProcess | Error> {
  const { plan, mode, session } = oversight;
  const { profile, cwd } = plan.settings;
  installGate(session.path('gate'));
  const [program, ...words] = commandFor(plan.executable);
  // The real arguments, the prompt among them, follow over the gate's socket.
  words.push(...(profile === null ? [] : ['-p', profile]), 'ooo-supervised', ...(mode.label ?? []));
  const command = { program, words, cwd, env: environmentOf(oversight, invitation) };
  return mode.start?.(oversight, command) ?? startWithPipes(oversight, command);
}

async function startWithPipes(
  { session, recorder }: Oversight,
  { program, words, cwd, env }: HermesCommand,
): Promise<HermesProcess | Error> {
  const child = spawn(program, words, {
    cwd,
    env,
    // With no input and no terminal, no prompt can wait for an answer.
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const exited: HermesProcess['exited'] = new Promise((resolve) => {
    child.once('exit', (code, signal) => resolve({ code, signal }));
  });
  if (child.pid === undefined) return ((await once(child, 'error')) as [Error])[0];
  const stdout = new StreamFile(session.path('stdout'), recorder);
  const stderr = new StreamFile(session.path('stderr'), recorder);
  child.stdout.on('data', (chunk: Buffer) => stdout.push(chunk));
  child.stderr.on('data', (chunk: Buffer) => stderr.push(chunk));
  return {
    identity: identify(child.pid),
    exited,
    end() {
      child.kill('SIGTERM');
      setTimeout(() => child.kill('SIGKILL'), GRACE_MILLISECONDS);
    },
    isDrained: () => child.stdout.destroyed && child.stderr.destroyed,
    closeOutput: () => [stdout.close().trim(), stderr.close().trim()].join('\n').trim(),
  };
}

function environmentOf(
  { plan: { ambient, settings }, session, launch: { start } }: Oversight,
  invitation: Invitation,
): Record<string, string> {
  return {
    ...startingEnvironment(ambient),
    ...(settings.home !== null && { HERMES_HOME: settings.home }),
    TMPDIR: temporaryFolderIn(start.runtime_folder),
    // The gate decides. Hermes's own approvals would wait a minute for nobody, or ask a model.
    HERMES_YOLO_MODE: '1',
    // No program may write where Hermes installs, and it would also download what a skill names.
    HERMES_DISABLE_LAZY_INSTALLS: '1',
    HERMES_BUNDLED_PLUGINS: session.path('gate'),
    [STOCK_PLUGINS]: ambient.HERMES_BUNDLED_PLUGINS ?? '',
    [MARK_VARIABLE]: start.mark,
    OOO_HERMES_GATE: JSON.stringify({
      ...invitation,
      hung_marker: session.path('hungMarker'),
    }),
  };
}
