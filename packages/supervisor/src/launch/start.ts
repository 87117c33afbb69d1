import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { CommandError, EXIT } from '@ouroboros-hermes/core/errors';
import type { LaunchPlan, StartReport } from '../terms/plan.ts';

const SUPERVISOR = fileURLToPath(new URL('supervisor.js', import.meta.url));

/** Starts a detached supervisor, and returns once the launch is on record. `cancel` cancels it. */
export async function startSupervisor(plan: LaunchPlan, cancel: AbortSignal): Promise<void> {
  cancel.throwIfAborted();
  // Ouroboros cancels a worker by killing all its descendants, which would leave no ending on
  // record. So its supervisor is no child of ours, and stops once we hang up.
  const isTethered = plan.call !== undefined;
  const [program, ...first] = isTethered
    ? ['/bin/sh', '-c', '"$0" "$@" &', process.execPath]
    : [process.execPath];
  // It shares no stream with us: the host waits for whoever holds one.
  const child = spawn(program, [...first, SUPERVISOR], {
    cwd: '/',
    env: {},
    detached: true,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  // At once, since the host kills us a quarter of a second after Ctrl-C.
  if (!isTethered) cancel.addEventListener('abort', () => child.kill('SIGINT'));
  const report = await new Promise<StartReport>((resolve, reject) => {
    const died = (): void =>
      reject(
        new CommandError(
          'supervisor_died',
          `The supervisor did not start. Is ${SUPERVISOR} there? Reinstall the runner.`,
          EXIT.failed,
        ),
      );
    child.once('message', resolve).once('error', died).once('disconnect', died).send(plan);
  });
  const hangUp = (): void => {
    if (child.connected) child.disconnect();
  };
  if (isTethered && !cancel.aborted) cancel.addEventListener('abort', hangUp);
  else hangUp();
  child.channel?.unref();
  child.unref();
  if (!report.started) throw new CommandError(report.code, report.message, report.exitCode);
}
