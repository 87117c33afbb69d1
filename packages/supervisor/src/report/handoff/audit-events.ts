import type { AuditEvent } from '@ouroboros-hermes/core';
import { NAMESPACE, RUNNER } from '../../author.ts';
import { inTableOrder } from '../../terms/grant.ts';
import type { LogRecord } from '../../session/log/events.ts';
import type { Launch } from '../../session/state.ts';

const SUCCESS = { status: 'success' } as const;

/** A session's log, told in the host's four audit events. */
export function auditEventsOf(
  launches: readonly Launch[],
  records: readonly LogRecord[],
): AuditEvent[] {
  return launches.flatMap((launch) => {
    const later = records.filter(({ sequence }) => sequence > launch.start.sequence);
    const firstUses = [...launch.scopes].map((scope) => {
      const use = later.find(
        (record) => record.type === 'tool_allowed' && record.scopes.includes(scope),
      );
      return eventOf(launch, 'plugin.permission_used', (use ?? launch.start).at, [scope], SUCCESS);
    });
    const invoked = eventOf(launch, 'plugin.invoked', launch.start.at, [], SUCCESS);
    return [invoked, ...firstUses, endingEvent(launch) ?? []].flat();
  });
}

/** Also goes into the ledger, since the command that started a launch may be long gone by then. */
export function endingEvent(launch: Launch): AuditEvent | undefined {
  const ending = launch.latest.launch_ended;
  if (!ending) return undefined;
  const isDone = ending.status === 'completed';
  const failure = {
    status: ending.status === 'blocked' ? 'blocked' : 'failed',
    message: ending.reason,
  } as const;
  const type = isDone ? 'plugin.completed' : 'plugin.failed';
  const event = eventOf(
    launch,
    type,
    ending.at,
    inTableOrder(launch.scopes),
    isDone ? SUCCESS : failure,
  );
  const provenance = {
    ...event.provenance,
    denied_calls: String(launch.denied.length),
    log_head: `${ending.sequence}:${ending.hash}`,
  };
  return { ...event, provenance };
}

function eventOf(
  { start }: Launch,
  type: AuditEvent['event_type'],
  at: string,
  scopes: string[],
  result: AuditEvent['result'],
): AuditEvent {
  return {
    schema_version: '0.1',
    event_type: type,
    occurred_at: at,
    plugin: { name: RUNNER.name, version: start.runner_version, source_type: 'local_path' },
    command: { namespace: NAMESPACE, name: start.invocation.command },
    trust_state: start.grant.basis === 'trust' ? 'trusted' : 'discovered',
    capabilities_used: ['runtime', 'ledger', 'state', 'handoff'],
    permissions_used: scopes,
    provenance: {
      run_id: start.invocation.run_id,
      launcher: 'supervisor',
      session_id: start.session_id,
      grant_basis: start.grant.basis,
    },
    result,
  };
}
