import { sha256 } from '@ouroboros-hermes/core/internal';
import { platformScope } from '@ouroboros-hermes/hermes-parse/internal';
import type { Handlers, Message } from '../../gate/messages.ts';
import { type Grant, isGranted } from '../../terms/grant.ts';
import { readingDenial } from '../../policy/calls/path-rules.ts';
import type { Places } from '../../policy/places.ts';
import { realPath } from '../../system/real-path.ts';
import type { Stop } from '../../session/ending.ts';
import type { Oversight } from '../oversight.ts';
import { reasonToSkip } from '../../policy/stored-jobs.ts';

type Types =
  | 'gateway_found'
  | 'gateway_started'
  | 'platform'
  | 'platform_state'
  | 'delivery'
  | 'attachment'
  | 'job';

/** Decides which platforms connect and which jobs run, and records what leaves the machine. */
export function gatewayHandlers(oversight: Oversight, places: () => Places): Handlers<Types> {
  const { plan, launch, recorder } = oversight;
  const workspace = [plan.settings.cwd, ...plan.settings.add_dirs];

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
    gateway_found(found) {
      const objection =
        conflictOf(found, launch.latest.hermes_identified?.home ?? '') ??
        nothingToServe(found.platforms.filter(admit), found.platforms, plan.grant);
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
        !readingDenial(path, places());
      const isRecorded = recorder.record({
        type: 'attachment_judged',
        path: recorder.masker.text(path),
        allowed,
      });
      return { allow: allowed && isRecorded };
    },
    job({ job_id: id, name, starts, ...job }) {
      const grant = oversight.grant();
      if (!grant) return { allow: false };
      const skipped = reasonToSkip(job, grant, workspace) ?? null;
      // A skipped job is due again at every tick.
      const isNews = skipped ? launch.gateway.jobs.get(id)?.skipped !== skipped : starts;
      const isRecorded =
        !isNews || recorder.record({ type: 'job_judged', id, name: recorder.line(name), skipped });
      return { allow: skipped === null && isRecorded };
    },
  };
}

function conflictOf(
  { running, proxied }: Message<'gateway_found'>,
  home: string,
): Stop | undefined {
  if (running !== null) {
    return {
      reason: 'gateway_running',
      message: [
        `A gateway already serves ${home} (${running}), so no second one was started. To switch over:`,
        '1. Stop it: `hermes gateway stop` in that home or, if `status` lists it here, `stop` with its id.',
        '2. If it is a service, `hermes gateway uninstall` keeps it from coming back.',
        '3. Run this command again. Stored cron jobs then run only with --confirm hermes:cron, and script jobs never.',
      ].join('\n'),
    };
  }
  if (!proxied) return undefined;
  return {
    reason: 'ungated_mode',
    message:
      'With gateway.proxy_url or GATEWAY_PROXY_URL, Hermes hands each message to an agent elsewhere, whose tools skip the gate. Take that setting out.',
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
