/** One simple command, its words expanded as far as they are known. */
export interface SimpleCommand {
  /** Without its folder. */
  program: string;
  args: readonly string[];
  /** A here-document, or text echoed into it. */
  input?: string | undefined;
  /** Another command's output is piped into it. */
  piped?: boolean | undefined;
}

export function toCommand(argv: readonly string[], from?: Partial<SimpleCommand>): SimpleCommand {
  const path = argv[0] ?? '';
  const name = path.slice(path.lastIndexOf('/') + 1);
  const file = name.endsWith('.exe') ? name.slice(0, -'.exe'.length) : name;
  const program = /^(python|pip)[\d.]+$/.exec(file)?.[1] ?? file;
  return { program, args: argv.slice(1), input: from?.input, piped: from?.piped };
}

export function isFlag(arg: string): boolean {
  return arg.startsWith('-') && arg.length > 1;
}

/** The arguments that are neither flags nor the values of `valueFlags`. */
export function operandsOf(args: readonly string[], valueFlags?: ReadonlySet<string>): string[] {
  return args.filter((arg, index) => !isFlag(arg) && !valueFlags?.has(args[index - 1] ?? ''));
}

/** Whether `arg` gives `flag`: alone, with `=value`, or in a cluster such as `-fd`. */
export function givesFlag(arg: string, flag: string): boolean {
  if (arg[0] !== flag[0]) return false;
  if (arg === flag || (arg[flag.length] === '=' && arg.startsWith(flag))) return true;
  return (
    flag.length === 2 &&
    (/^-([a-zA-Z]{1,5})(?:\.\w+)?$/.exec(arg)?.[1] ?? '').includes(flag.charAt(1))
  );
}

export function hasFlag(args: readonly string[], ...flags: string[]): boolean {
  return args.some((arg) => flags.some((flag) => givesFlag(arg, flag)));
}

/** The value of the first of these flags: `--flag value`, `--flag=value`, `-sX value` or `-Xvalue`. */
export function flagValue(args: readonly string[], ...flags: string[]): string | undefined {
  for (const [index, arg] of args.entries()) {
    for (const flag of flags) {
      if (arg[0] !== flag[0]) continue;
      if (arg.startsWith(`${flag}=`)) return arg.slice(flag.length + 1);
      if (givesFlag(arg, flag) && arg.endsWith(flag.slice(-1))) return args[index + 1];
      if (flag.length === 2 && arg.startsWith(flag)) return arg.slice(2);
    }
  }
  return undefined;
}
