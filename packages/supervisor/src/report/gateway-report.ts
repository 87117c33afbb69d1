import { count } from '@ouroboros-hermes/core/text/words';
import { isGranted } from '../terms/grant.ts';
import type { SessionReport } from './schema.ts';
import type { Launch } from '../session/state.ts';

export const GATEWAY_BYPASSES = [
  "the event hooks in Hermes's hooks folder",
  'the scripts and deliveries of webhook routes',
];

export function gatewayReport({ start, gateway }: Launch): SessionReport['gateway'] {
  if (start.invocation.command !== 'gateway') return null;
  return {
    platforms: [...gateway.platforms.values()].map(({ name, scope, state, problem }) => ({
      name,
      scope,
      state,
      problem,
    })),
    deliveries: gateway.deliveries,
    refused_files: [...gateway.refusedFiles],
    cron: isGranted('hermes:cron', start.grant) ? 'gated' : 'off',
    kanban: 'off',
    jobs: [...gateway.jobs].map(([id, job]) => ({ id, ...job })),
  };
}

/** Rows for a session's table of facts. */
export function gatewayFacts({ gateway }: SessionReport): Record<string, string> {
  if (!gateway) return {};
  const platforms = gateway.platforms.map(({ name, scope, state, problem }) => {
    if (state === 'not_granted') return `${name} kept out (needs ${scope}, trusted and confirmed)`;
    if (state === 'allowed') return `${name} not started`;
    return `${name} ${state}${problem === null ? '' : ` (${problem})`}`;
  });
  const runs = gateway.jobs.reduce((sum, job) => sum + job.runs, 0);
  return {
    Platforms: platforms.join(', '),
    Delivered: count(gateway.deliveries, 'message'),
    'Not attached': gateway.refused_files.join(', '),
    Cron:
      gateway.cron === 'off'
        ? 'off: no stored job runs. --confirm hermes:cron runs agent jobs, gated.'
        : `agent jobs run gated (${count(runs, 'run')} so far)`,
    Skipped: gateway.jobs
      .flatMap(({ id, name, skipped }) => (skipped ? `${name || id}: ${skipped}` : []))
      .join('; '),
    Kanban: 'off: the dispatcher starts no workers.',
  };
}
