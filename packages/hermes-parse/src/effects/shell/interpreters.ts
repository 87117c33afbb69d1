import { words } from '../../words.ts';
import type { ScriptLanguage, Site } from '../scan/site.ts';
import { type SimpleCommand, isFlag, toCommand } from './command.ts';
import { unwrap } from './wrappers.ts';

interface Interpreter {
  /** Absent where the engine has no reader for it. */
  language?: ScriptLanguage;
  /** The flags that take code. */
  inline: RegExp;
}

const INTERPRETERS: readonly (readonly [ReadonlySet<string>, Interpreter])[] = [
  [words('sh bash zsh dash ksh fish su'), { language: 'shell', inline: /^-[a-z]*c$/ }],
  [words('python py pypy3 ipython'), { language: 'python', inline: /^-[A-Za-z]*c$/ }],
  [words('node nodejs tsx ts-node'), { language: 'javascript', inline: /^(?:-p?e|-p|--eval)$/ }],
  [
    words('ruby perl php lua Rscript osascript pwsh powershell'),
    { inline: /^-(?:\w*e|r|c|Command)$/ },
  ],
];
const VALUE_FLAGS = words('-W -X -o -r --require --import --loader');

function interpreterOf(program: string): Interpreter | undefined {
  return INTERPRETERS.find(([names]) => names.has(program))?.[1];
}

export function isInterpreter(program: string): boolean {
  return interpreterOf(program) !== undefined;
}

/** As `sudo bash` or `sh -s -- --yes` does. */
export function runsItsInput(command: SimpleCommand): boolean {
  const { program, args } = unwrap(command) ?? command;
  return (
    isInterpreter(program) && (args.includes('-s') || args.every((arg) => arg.startsWith('-')))
  );
}

/** Reads the code that an interpreter is given. A script or module comes back as a command. */
export function interpret(command: SimpleCommand, site: Site): SimpleCommand | undefined {
  const { program, args, input, piped } = command;
  const { language, inline } = interpreterOf(program) ?? {};
  const start = args.findIndex((arg, at) => !isFlag(arg) && !VALUE_FLAGS.has(args[at - 1] ?? ''));
  const isInline = args.slice(0, Math.max(start, 0)).some((arg) => inline?.test(arg));
  if (!isInline && start >= 0 && !runsItsInput(command)) {
    if (site.scan.live && args[start - 1] !== '-m') site.unanalysed('runs a script file');
    return toCommand(args.slice(start), command);
  }
  const code = isInline ? args[start] : input;
  if (code === undefined) {
    if (piped) site.unanalysed('runs text that another command produces');
  } else if (language) site.read(language, code);
  else site.unanalysed(`code for ${program}, whose language is not read`);
  return undefined;
}
