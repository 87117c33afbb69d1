import { EXIT, type ExitCode } from '@ouroboros-hermes/core/errors';
import { END_REASONS, type EndReason, type Status, type Stop } from '../terms/stop.ts';
import type { Launch } from './state.ts';

export interface Ending extends Stop {
  status: Exclude<Status, 'running'>;
}

export const GATE_NOT_LOADED: Stop = {
  reason: 'gate_not_loaded',
  message:
    'Hermes did not load the gate, so nothing ran. That happens with HERMES_SAFE_MODE, with ' +
    'ooo-gate in plugins.disabled, where its .env or a compiled wrapper sets HERMES_BUNDLED_PLUGINS, and ' +
    'where the program is not Hermes Agent.',
};

/** How a launch ended, judged from its hooks: Hermes exits 0 on several failures. */
export function endingOf(launch: Launch): Ending {
  const { reason, message } = causeOf(launch);
  return { status: END_REASONS[reason], reason, message };
}

function causeOf({ start, latest }: Launch): Stop {
  const { turn_ended: turn, stop_requested: stop, hermes_exited: exit } = latest;
  if (latest.delivery_failed)
    return { reason: 'delivery_failed', message: latest.delivery_failed.message };
  if (stop?.reason === 'delivery_denied' || stop?.reason === 'job_failed') return stop;
  const { command } = start.invocation;
  const isService = start.grant.attended === true;
  if (
    !isService &&
    turn?.completed &&
    latest.answered &&
    !(stop && stop.sequence < turn.sequence)
  ) {
    return { reason: 'answered', message: 'Hermes answered.' };
  }
  if (stop) return stop;
  if (!exit) {
    return { reason: 'supervisor_died', message: 'The supervisor died, which ended Hermes.' };
  }
  if (isService && exit.code === 0 && latest.gate_armed) {
    return { reason: 'closed', message: `The ${command} was closed.` };
  }
  if (command === 'chat' && exit.signal === 'SIGINT') {
    return { reason: 'interrupted', message: 'Cancelled with Ctrl-C.' };
  }
  if (exit.signal) {
    return { reason: 'hermes_killed', message: `Hermes was killed by ${exit.signal}.` };
  }
  // A Hermes without the gate's subcommand reports wrong usage.
  if (!latest.hermes_identified && (exit.code === 2 || exit.code === 0)) return GATE_NOT_LOADED;
  const failure = latest.model_failed;
  if (failure && failure.sequence > (latest.model_replied?.sequence ?? 0)) {
    const isRefusal = failure.status_code === 401 || failure.status_code === 403;
    return isRefusal
      ? {
          reason: 'provider_auth',
          message: `The model provider refused Hermes's credentials; \`hermes model\` sets them. ${failure.message}`,
        }
      : { reason: 'provider_error', message: `The model provider failed. ${failure.message}` };
  }
  const message = `Hermes exited ${exit.code} without finishing.\n${exit.last_output}`;
  return { reason: 'hermes_failed', message: message.trim() };
}

export function launchExitCode(status: Status, reason: EndReason | null): ExitCode {
  if (reason === 'timeout') return EXIT.timedOut;
  const { stillRunning, done, blocked, failed, cancelled } = EXIT;
  return { running: stillRunning, completed: done, blocked, failed, cancelled }[status];
}
