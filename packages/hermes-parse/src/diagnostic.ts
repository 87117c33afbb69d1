export type Severity = 'error' | 'warning' | 'info';

/** Something wrong with, or worth knowing about, an inspected file. */
export interface Diagnostic {
  /** Stable and snake_case, for programs. */
  code: string;
  severity: Severity;
  /** Relative to the inspected folder. */
  file: string;
  line?: number;
  /** The cause and, where there is one, the fix. */
  message: string;
}
