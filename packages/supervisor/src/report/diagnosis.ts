import { commandToTrust, type RunnerTrust } from '../terms/trust.ts';
import type { Launch } from '../session/state.ts';
import { sandboxReport } from './enforcement.ts';
import { backendWords } from './enforcement-words.ts';

export interface Check {
  name: string;
  status: 'ok' | 'warning' | 'failed';
  message: string;
}

const check = (name: string, status: Check['status'], message: string): Check => ({
  name,
  status,
  message,
});

/** What a trial launch shows about an installed Hermes. */
export function diagnose(trial: Launch, trust: RunnerTrust): Check[] {
  return [...hermesChecks(trial), trustCheck(trust), ...sandboxChecks(trial)];
}

function sandboxChecks(trial: Launch): Check[] {
  const { latest } = trial;
  if (latest.sandbox_unavailable) {
    const message = `There is none: ${latest.sandbox_unavailable.problem}. With shell:execute the agent's commands are not confined.`;
    return [check('sandbox', 'warning', message)];
  }
  if (!latest.routes_tried) return [];
  const routes = Object.entries(latest.routes_tried.confined);
  const named = (wanted: boolean): string =>
    routes.flatMap(([route, isConfined]) => (isConfined === wanted ? route : [])).join(', ');
  const sandbox = sandboxReport(trial);
  const gaps = `Bubblewrap cannot start: ${sandbox.passed_over}. Without it, commands have no /tmp, and can still ${sandbox.gaps.join('; ')}.`;
  const trialUnder = `Under ${backendWords(sandbox)}, a trial command was`;
  return [
    named(false) === ''
      ? check('sandbox', 'ok', `${trialUnder} confined by each route: ${named(true)}.`)
      : check('sandbox', 'failed', `${trialUnder} not confined by: ${named(false)}.`),
    ...(sandbox.gaps.length > 0 ? [check('gaps', 'warning', gaps)] : []),
  ];
}

function hermesChecks({ start, latest }: Launch): Check[] {
  const { hermes_identified: identity, gate_armed: armed, launch_ended: ending } = latest;
  const gate = armed
    ? check(
        'gate',
        'ok',
        "Trial calls reached the supervisor through Hermes's hooks, and its veto held.",
      )
    : check('gate', 'failed', ending?.message ?? '');
  if (!identity) return [check('hermes', 'ok', start.executable), gate];
  const { version, home, bypasses } = identity;
  const needsShell = bypasses.some((name) => /^(?:skills|quick_commands)\./.test(name));
  return [
    check('hermes', 'ok', `${version} at ${start.executable}`),
    check('home', 'ok', `${home}${armed ? `, with the ${armed.backend} terminal backend` : ''}`),
    gate,
    ...featureChecks(latest),
    bypasses.length === 0
      ? check('routes', 'ok', 'Nothing is configured to run past the gate.')
      : check(
          'routes',
          'warning',
          `These run past the gate: ${bypasses.join(', ')}.${needsShell ? ' A run will need shell:execute to start.' : ''}`,
        ),
  ];
}

/** A launch looks only for what it needs, so a run may work where a gateway would not. */
function featureChecks({ seams_missing: missing }: Launch['latest']): Check[] {
  return (missing?.seams ?? []).map(({ name, needed_by: launches }) =>
    launches === 'all'
      ? check('features', 'failed', `This Hermes has no ${name}. Upgrade the runner.`)
      : check(
          'features',
          'warning',
          `This Hermes has no ${name}, so ${launches} will not start. Upgrade the runner.`,
        ),
  );
}

function trustCheck(trust: RunnerTrust): Check {
  const { state, scopes } = trust;
  if (state === 'absent')
    return check(
      'trust',
      'warning',
      'Ouroboros has no record of the runner, so a run needs --allow.',
    );
  if (scopes.includes('hermes:launch')) return check('trust', 'ok', scopes.join(', '));
  const fix = commandToTrust(['filesystem:read', 'hermes:launch'], trust);
  return check(
    'trust',
    'warning',
    `The runner is ${state === 'disabled' ? 'disabled' : 'not trusted to launch Hermes'}: ${fix}`,
  );
}
