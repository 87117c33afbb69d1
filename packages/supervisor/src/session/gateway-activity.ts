import type { LogRecord, RecordOf } from './log/events.ts';
import type { Launch } from './state.ts';

/** What a gateway has done, as far as its log has been read. */
export interface GatewayActivity {
  platforms: Map<string, RecordOf<'platform_changed'>>;
  jobs: Map<string, { name: string; runs: number; skipped: string | null }>;
  deliveries: number;
  refusedFiles: Set<string>;
}

export function noActivity(): GatewayActivity {
  return { platforms: new Map(), jobs: new Map(), deliveries: 0, refusedFiles: new Set() };
}

export function tallyGateway(launch: Launch, record: LogRecord): void {
  const { gateway } = launch;
  switch (record.type) {
    case 'gateway_started':
      launch.scopes.add('hermes:gateway');
      break;
    case 'platform_changed':
      gateway.platforms.set(record.name, record);
      if (record.state !== 'connecting' && record.state !== 'connected') break;
      launch.scopes.add(record.scope);
      launch.contacts.add(record.name);
      break;
    case 'message_delivered':
      if (!record.sent) break;
      gateway.deliveries++;
      launch.changes.add(record.platform);
      break;
    case 'attachment_judged':
      (record.allowed ? launch.reads : gateway.refusedFiles).add(record.path);
      break;
    case 'job_judged': {
      const { id, name, skipped } = record;
      const runs = (gateway.jobs.get(id)?.runs ?? 0) + (skipped === null ? 1 : 0);
      gateway.jobs.set(id, { name, runs, skipped });
      if (skipped === null) launch.scopes.add('hermes:cron');
      break;
    }
    default:
  }
}
