import { CommandError, EXIT } from '@ouroboros-hermes/core/errors';
import { sha256 } from '@ouroboros-hermes/core/hash';
import { platformScope } from '@ouroboros-hermes/hermes-parse/effects/derive-scopes';
import type { Handlers } from '../../gate/messages.ts';
import { readingDenial } from '../../policy/calls/path-rules.ts';
import { realPath } from '../../system/real-path.ts';
import { type Grant, isGranted, isLeftOut, type Obstacle, obstaclesTo } from '../../terms/grant.ts';
import type { Stop } from '../../terms/stop.ts';
import { commandToTrust } from '../../terms/trust.ts';
import type { Mode } from '../mode.ts';
import type { Oversight } from '../oversight.ts';

const GATEWAY = 'hermes:gateway';
const PROXIED: Stop = {
  reason: 'ungated_mode',
  message:
    'With gateway.proxy_url or GATEWAY_PROXY_URL, Hermes hands each message to an agent elsewhere, whose tools skip the gate. Take that setting out.',
};

/** Hermes's messaging gateway. */
export const gatewayMode: Mode = {
  isService: true,
  hasManyConversations: true,
  // The gate has looked for another gateway. Hermes would also refuse a profile one of its own.
  // Its warnings name who is talking, so they stay in its own log.
  arguments: () => ['gateway', 'run', '--force', '--quiet'],
  // Hermes knows a live gateway by these words, and would otherwise let a second one start.
  label: ['gateway', 'run'],
  require: requireGatewayScope,
  handlers: (oversight, shared) => ({
    ...platformHandlers(oversight),
    // What people say to a gateway, and what it answers, stays out of our records.
    turn_start: (hook) => shared.turn_start({ ...hook, user_message: '' }),
    model_result: (hook) => shared.model_result({ ...hook, text: '' }),
    answer: (hook) => shared.answer({ ...hook, assistant_response: '' }),
  }),
};

function requireGatewayScope(grant: Grant): void {
  const bound = grant.bounds?.find((each) => isLeftOut(GATEWAY, each));
  const fixes: Record<Obstacle, string> = {
    untrusted:
      grant.basis === 'allow'
        ? 'Add it to --allow.'
        : `Trust it:\n  ${commandToTrust([GATEWAY], grant)}`,
    narrowed: bound
      ? `${bound.source} leaves it out.`
      : 'Put it in --only, or take it out of --deny.',
    unconfirmed:
      'Confirm it, and the scope of each platform that may connect, as in:\n  --confirm hermes:gateway,telegram:write',
  };
  const steps = obstaclesTo(GATEWAY, grant).map((obstacle) => fixes[obstacle]);
  if (steps.length === 0) return;
  throw new CommandError(
    'scope_not_granted',
    ['A gateway needs hermes:gateway.', ...steps].join('\n'),
    EXIT.blocked,
  );
}

/** Decides which platforms connect, and records what leaves the machine. */
function platformHandlers(oversight: Oversight): Partial<Handlers> {
  const { plan, launch, recorder } = oversight;

  function admit(name: string): boolean {
    const grant = oversight.grant();
    if (!grant) return false;
    const scope = platformScope(name);
    const state = isGranted(scope, grant) ? 'allowed' : 'not_granted';
    const isRecorded =
      launch.gateway.platforms.has(name) ||
      recorder.record({ type: 'platform_changed', name, scope, state, problem: null });
    return isRecorded && state === 'allowed';
  }

  return {
    gateway_running: ({ running }) =>
      oversight.stop(secondGateway(running, launch.latest.hermes_identified?.home ?? '')),
    gateway_found({ proxied, platforms }) {
      const objection = proxied
        ? PROXIED
        : nothingToServe(platforms.filter(admit), platforms, plan.grant);
      if (objection) oversight.stop(objection);
      return { allow: !oversight.isStopping, runs_jobs: isGranted('hermes:cron', plan.grant) };
    },
    gateway_started: () => recorder.record({ type: 'gateway_started' }),
    platform: ({ name }) => ({ allow: admit(name) }),
    platform_state({ name, state, problem }) {
      if (launch.gateway.platforms.get(name)?.state === state) return;
      const scope = platformScope(name);
      recorder.record({
        type: 'platform_changed',
        name,
        scope,
        state,
        problem: recorder.line(problem) || null,
      });
    },
    delivery: ({ chat, ...delivery }) =>
      recorder.record({
        type: 'message_delivered',
        ...delivery,
        // A chat's id can be a phone number. With the launch's mark, this only tells chats apart.
        chat: sha256(`${launch.start.mark} ${chat}`).slice(0, 12),
      }),
    attachment(named) {
      const path = realPath(named.path);
      const grant = oversight.grant();
      const allowed =
        grant !== undefined &&
        isGranted('filesystem:read', grant) &&
        !readingDenial(path, oversight.places);
      const isRecorded = recorder.record({
        type: 'attachment_judged',
        path: recorder.masker.text(path),
        allowed,
      });
      return { allow: allowed && isRecorded };
    },
  };
}

function secondGateway(running: string, home: string): Stop {
  return {
    reason: 'gateway_running',
    message: [
      `A gateway already serves ${home} (${running}), so no second one was started. To switch over:`,
      '1. Stop it: `hermes gateway stop` in that home or, if `status` lists it here, `stop` with its id.',
      '2. If it is a service, `hermes gateway uninstall` keeps it from coming back.',
      '3. Run this command again. Stored cron jobs then run only with --confirm hermes:cron, and script jobs only through `schedule add`.',
    ].join('\n'),
  };
}

function nothingToServe(allowed: string[], enabled: string[], grant: Grant): Stop | undefined {
  if (allowed.length > 0 || isGranted('hermes:cron', grant)) return undefined;
  const needs = enabled.map((name) => `${name} needs ${platformScope(name)}`).join(', ');
  return {
    reason: 'no_platform',
    message:
      enabled.length === 0
        ? 'Hermes has no platform enabled, so there is nothing to serve. `hermes gateway setup` adds one.'
        : `No platform may connect: ${needs}, trusted and confirmed.`,
  };
}
