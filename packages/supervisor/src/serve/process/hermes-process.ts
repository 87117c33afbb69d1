import type { ProcessIdentity } from '../../system/processes/identity.ts';

export interface HermesCommand {
  program: string;
  words: string[];
  cwd: string;
  env: Record<string, string>;
}

/** A running Hermes, however its input and output are connected. */
export interface HermesProcess {
  /** Undefined if it ended at once. */
  identity: ProcessIdentity | undefined;
  exited: Promise<{ code: number | null; signal: string | null }>;
  /** Asks it to end, and kills it if it has not done so after a while. */
  end(): void;
  isDrained(): boolean;
  /** Stores the last of its output, and returns the end of that. */
  closeOutput(): string;
}
