import { randomBytes } from 'node:crypto';
import { CommandError, EXIT, messageOf } from '../errors.ts';
import type { Account } from '../formats/account.ts';
import type { AuditEvent } from '../formats/audit-event.ts';
import type { Ledger } from './ledger.ts';

const RUN_RECORD_VERSION = '1.0';

export interface RunIdentity extends Pick<AuditEvent, 'plugin' | 'command' | 'capabilities_used'> {
  launcher: 'ooo' | 'binary';
  /** The command line that repeats this run. */
  rerun: string;
  /** Carry on when the ledger cannot be written. */
  bestEffort: boolean;
}

/** The audit trail of one command: the host's four events, and the account behind the last one. */
export class RunAudit {
  readonly id = `${new Date().toISOString().replace(/[-:]|\.\d+/g, '')}-${randomBytes(4).toString('hex')}`;
  trustState: AuditEvent['trust_state'];
  readonly account: Account;

  /** @internal */
  constructor(
    private readonly ledger: Ledger,
    private readonly identity: RunIdentity,
  ) {
    // The host launches nothing whose required scopes it has not granted.
    this.trustState = identity.launcher === 'ooo' ? 'trusted' : 'discovered';
    this.account = {
      source: null,
      files_read: [],
      files_written: [],
      permissions_used: [],
      systems_contacted: [],
      systems_changed: [],
      credentials_required: [],
      artifacts: [],
      resume: identity.rerun,
      downstream: [],
    };
  }

  /** Answers are given as they become known, so that a failed run keeps those it had. */
  answer(answers: Partial<Omit<Account, 'permissions_used'>>): void {
    Object.assign(this.account, answers);
  }

  /** @internal */
  invoked(): void {
    this.record(() => this.emit('plugin.invoked', [], { status: 'success' }));
  }

  permissionUsed(scope: string): void {
    if (this.account.permissions_used.includes(scope)) return;
    this.account.permissions_used.push(scope);
    this.record(() => this.emit('plugin.permission_used', [scope], { status: 'success' }));
  }

  /** @internal */
  ended(result: AuditEvent['result']): void {
    const { plugin, command } = this.identity;
    this.record(() => {
      const header = {
        schema_version: RUN_RECORD_VERSION,
        run_id: this.id,
        plugin,
        command,
        result,
      };
      const record = this.ledger.store(this.id, { ...header, ...this.account });
      const type = result.status === 'success' ? 'plugin.completed' : 'plugin.failed';
      this.emit(type, this.account.permissions_used, result, {
        record,
        ...summarise(this.account),
      });
    });
  }

  private emit(
    type: AuditEvent['event_type'],
    scopes: string[],
    result: AuditEvent['result'],
    provenance: Record<string, string> = {},
  ): void {
    const { plugin, command, capabilities_used, launcher } = this.identity;
    this.ledger.append({
      schema_version: '0.1',
      event_type: type,
      occurred_at: new Date().toISOString(),
      plugin,
      command,
      trust_state: this.trustState,
      capabilities_used,
      permissions_used: scopes,
      provenance: { run_id: this.id, launcher, ...provenance },
      result,
    });
  }

  private record(write: () => void): void {
    try {
      write();
    } catch (error) {
      if (this.identity.bestEffort) return;
      throw new CommandError(
        'audit_unwritable',
        `Cannot write the audit record in ${this.ledger.folder}: ${messageOf(error)}\nMake that folder writable, or choose another with --state-dir.`,
        EXIT.failed,
      );
    }
  }
}

/** An event's provenance holds only strings, so long lists are counted here and kept in the record. */
function summarise(account: Account): Record<string, string> {
  const names = (list: string[], gaps: unknown[] = []): string =>
    [...list, ...(gaps.length > 0 ? ['not known'] : [])].join(', ') || 'none';
  return {
    source: account.source?.path ?? 'none',
    git_commit: account.source?.git_commit ?? 'unknown',
    runtime_version: account.source?.runtime.version ?? 'unknown',
    files_read: String(account.files_read.length),
    files_written: String(account.files_written.length),
    systems_contacted: names(account.systems_contacted, account.contacts_not_known),
    systems_changed: names(account.systems_changed, account.changes_not_known),
    credentials_required: names(account.credentials_required),
    artifacts: String(account.artifacts.length),
    resume: account.resume,
    downstream: account.downstream[0]?.command ?? 'none',
  };
}
