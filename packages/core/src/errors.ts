export const EXIT = {
  done: 0,
  failed: 1,
  usage: 2,
  blocked: 3,
  failOnMatched: 4,
  stillRunning: 75,
  timedOut: 124,
  cancelled: 130,
} as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** A failure that we expected. Its message names the cause and the fix; programs read its code. */
export class CommandError extends Error {
  override readonly name = 'CommandError';

  constructor(
    readonly code: string,
    message: string,
    readonly exitCode: ExitCode = EXIT.usage,
  ) {
    super(message);
  }
}

/** The POSIX code of a failed system call, such as `ENOSPC`. */
export function systemErrorCode(error: unknown): string | undefined {
  return error instanceof Error && 'syscall' in error
    ? (error as NodeJS.ErrnoException).code
    : undefined;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Any error but a `CommandError` is a fault of ours, and says so. */
export function asCommandError(error: unknown): CommandError {
  if (error instanceof CommandError) return error;
  const trace = error instanceof Error ? (error.stack ?? error.message) : String(error);
  return new CommandError(
    'internal',
    `This is a bug; please report it with these lines (Node ${process.version}):\n${trace}`,
    EXIT.failed,
  );
}
