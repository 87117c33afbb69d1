import { setFlagsFromString } from 'node:v8';
import { asCommandError } from '@ouroboros-hermes/core/errors';
import { blameState } from '../session/store/unusable-state.ts';
import type { LaunchPlan, StartReport } from '../terms/plan.ts';
import { Supervisor } from './supervisor.ts';

// The detached process behind one launch. It outlives the command that started it.

// Keeps it small while much output passes. As arguments, these would void Node's own code cache.
setFlagsFromString('--optimize-for-size --semi-space-growth-factor=1');

function report(message: StartReport): Promise<unknown> {
  // The command may be gone already, which only means that nobody is watching.
  return new Promise((resolve) => process.send?.(message, resolve));
}

async function supervise(plan: LaunchPlan): Promise<void> {
  let supervisor: Supervisor;
  try {
    supervisor = new Supervisor(plan);
  } catch (error) {
    const { code, message, exitCode } = asCommandError(blameState(error, plan.stateDir));
    await report({ started: false, code, message, exitCode });
    return;
  }
  if (plan.call) process.once('disconnect', () => process.emit('SIGINT'));
  void report({ started: true });
  await supervisor.run();
}

process.once('message', (plan: LaunchPlan) => {
  // Whatever a failure leaves undone, the next command that looks at the session does.
  void supervise(plan).finally(() => process.exit());
});
