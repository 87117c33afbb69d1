import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { installGate } from '../../gate/install.ts';
import { startingEnvironment } from '../../policy/environment.ts';
import { GRACE_MILLISECONDS } from '../../system/processes/family.ts';
import { identify } from '../../system/processes/identity.ts';
import { MARK_VARIABLE } from '../../system/processes/process-table.ts';
import type { Events } from '../../session/log/events.ts';
import { temporaryFolderIn } from '../../session/store/runtime-folder.ts';
import type { Session } from '../../session/store/store.ts';
import type { HermesProcess } from './hermes-process.ts';
import { OutputFile } from './output-file.ts';
import type { Oversight } from '../oversight.ts';
import type { LaunchPlan } from '../../terms/plan.ts';
import { commandFor, STOCK_PLUGINS } from './wrapper.ts';

interface Invitation {
  socket: string;
  token: string;
}

/** Returns the error if the executable cannot be started. */
export async function startHermes(
  plan: LaunchPlan,
  session: Session,
  start: Events['launch_started'],
  invitation: Invitation,
  oversight: Oversight,
): Promise<HermesProcess | Error> {
  const { profile, cwd } = plan.settings;
  const { recorder } = oversight;
  installGate(session.path('gate'));
  // The real arguments, the prompt among them, follow over the gate's socket.
  const [program, ...words] = commandFor(plan.executable);
  words.push(...(profile === null ? [] : ['-p', profile]), 'ooo-supervised');
  // Hermes knows a live gateway by these words, and would otherwise let a second one start.
  if (plan.purpose === 'gateway') words.push('gateway', 'run');
  const env = environmentOf(plan, session, start, invitation);
  if (plan.purpose === 'chat') {
    const { ChatTerminal } = await import('./chat-terminal.ts');
    return new ChatTerminal(oversight).start(program, words, { cwd, env });
  }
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
  const stdout = new OutputFile(session.path('stdout'), recorder);
  const stderr = new OutputFile(session.path('stderr'), recorder);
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
  { ambient, settings }: LaunchPlan,
  session: Session,
  start: Events['launch_started'],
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

/** A value is joined to its flag, so none can pass for a flag. */
export function hermesArguments({ purpose, settings, resumes }: LaunchPlan): string[] {
  // The gate has looked for another gateway. Hermes would also refuse a profile one of its own.
  if (purpose === 'gateway') return ['gateway', 'run', '--force'];
  const isChat = purpose === 'chat';
  const { turns } = settings.limits;
  const flags = {
    source: isChat ? null : 'tool',
    model: settings.model,
    provider: settings.provider,
    toolsets: settings.toolsets.join(','),
    skills: settings.skills.join(','),
    resume: resumes,
    // At its own limit Hermes makes one more call, past every hook, so ours must come first.
    'max-turns': turns && turns + 1,
  };
  const given = Object.entries(flags).flatMap(([flag, value]) =>
    value ? `--${flag}=${value}` : [],
  );
  return ['chat', '--cli', ...(isChat ? [] : ['--quiet']), '--no-restore-cwd', ...given];
}
