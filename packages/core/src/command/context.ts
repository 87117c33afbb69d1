import type { RunAudit } from '../audit/run-audit.ts';
import type { ExitCode } from '../errors.ts';
import type { Host } from '../host/host.ts';
import type { Progress } from '../terminal/progress.ts';
import type { Terminal } from '../terminal/terminal.ts';
import type { ViewBlock } from '../terminal/view.ts';
import type { Plugin } from './declaration.ts';

export interface CommandContext {
  plugin: Plugin;
  host: Host;
  /** How the user calls this plugin: `ooo hermes-skill` or `hermes-skill`. */
  program: string;
  /** The time for artifacts. */
  now: Date;
  audit: RunAudit;
  /** Shows at once, under the host too. Undefined when nobody is watching. */
  terminal: Terminal | undefined;
  progress: Progress;
  /** Aborted by Ctrl-C or SIGTERM. Its reason is the error to throw. */
  signal: AbortSignal;
}

export type CommandResult = (
  | {
      /** Printed with `--json`, with `schema_version` before it and the run's `audit` after. */
      document: object;
      view: () => ViewBlock[];
    }
  | {
      /** Another program's output, passed on untouched. */
      relay: { stdout: string; stderr: string };
    }
) & { exitCode?: ExitCode };
