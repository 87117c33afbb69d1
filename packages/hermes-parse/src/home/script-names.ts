// What a command or a script says that may name another script. Which of them exist is not known here.

export interface ScriptName {
  /** A path as written, without quotes. It may hold variables and wildcards. */
  path: string;
  /** An interpreter is given it, so it is a script whatever its name. */
  isRun?: boolean;
  /** If it is a folder, later names may start from it. */
  mayBeFolder?: boolean;
  /** It stands for a Python module. */
  isModule?: boolean;
}

/** `.` and `source` are common words, so they must start a command. */
const SOURCING = String.raw`(?:^|[\n;&|({"']|\b(?:do|then|else) )[ \t]*(?:\.|source)`;
const INTERPRETER = String.raw`(?<![\w.-])(?:(?:ba|z|da)?sh|python[\d.]*|node|deno|bun|ruby|perl|php)`;
/** What stands before a path that is run. The path may start with a substitution: `. "$(dirname "$0")/common"`. */
const RUNS = new RegExp(
  String.raw`(?<=(?:${SOURCING}|${INTERPRETER})["']?,?[ \t]{1,20}(?:-\w+ ){0,3}["']?(?:\$\([^\n]{0,100}\)"?)?)`,
  'y',
);
const WORD = /(?:\$\{[^{}\s]*\}|[\p{L}\p{N}_.@+~$*/-])+/gu;
/** Only quotes, or a backslash, keep a path with spaces together. */
const SPACED = /(?<=(["']))[^"'\n ]* [^"'\n]*(?=\1)|(?<!\S)[^\s\\]+(?:\\ [^\s\\]+)+/g;
const MODULE_FLAG = /(?<![\w-])-[BEIOPSbsu]*m["',\s]*([A-Za-z_][\w.]*)/g;
const IMPORT =
  /(?<![\w.])(?:from +([\w.]+) +)?import(?:_module\(["']| +)(\([^()]*\)|[\w.]+(?: as \w+)?(?:, *[\w.]+(?: as \w+)?)*|\*)/g;
const JAVASCRIPT_ENDINGS = ['.js', '.mjs', '.cjs', '.ts', '/index.js', '/index.ts'];

/** In any language. It errs towards too many: a name in a comment counts. */
export function scriptNamesIn(text: string): ScriptName[] {
  const words = [...text.matchAll(WORD)];
  const written = words.flatMap(({ 0: path, index }, at): ScriptName[] => {
    const previous = words[at - 1]?.[0] ?? '';
    const isQuoted = /["'=]/.test(text[index - 1] ?? '');
    const isRun = isRunAt(text, index);
    const mayBeFolder = isQuoted || path.includes('/') || /^(?:cd|pushd|-.*)$/.test(previous);
    const implied = isRun || /^\.\.?\//.test(path) ? [...JAVASCRIPT_ENDINGS, '/__main__.py'] : [];
    return [
      { path, isRun, mayBeFolder },
      ...implied.map((ending) => ({ path: path.replace(/\.js$/, '') + ending })),
      ...(previous === 'run-parts' ? [{ path: `${path}/*` }] : []),
    ];
  });
  const spaced = [...text.matchAll(SPACED)].map(({ 0: path, index }) => ({
    path: path.replaceAll('\\ ', ' '),
    isRun: isRunAt(text, index),
  }));
  return [...written, ...spaced, ...modulesIn(text).flatMap(filesOfModule)];
}

function isRunAt(text: string, index: number): boolean {
  RUNS.lastIndex = index;
  return RUNS.test(text);
}

function modulesIn(text: string): string[] {
  const run = [...text.matchAll(MODULE_FLAG)].map(([, module]) => `${module}.__main__`);
  const imported = [...text.matchAll(IMPORT)].flatMap(([, from, list = '']) => {
    const names = list.match(/[\w.]+/g) ?? [];
    if (from === undefined) return names;
    return [from, ...names.map((name) => (from.endsWith('.') ? from + name : `${from}.${name}`))];
  });
  return [...run, ...imported];
}

/** Importing a module runs each package above it. */
function filesOfModule(module: string): ScriptName[] {
  const dots = module.search(/[^.]|$/);
  const start = dots === 0 ? '' : `./${'../'.repeat(dots - 1)}`;
  // No path is longer.
  const parts = module.length > 1000 ? [] : (module.match(/\w+/g) ?? []);
  return parts
    .map((_, index) => start + parts.slice(0, index + 1).join('/'))
    .flatMap((stem) => [`${stem}/__init__.py`, `${stem}.py`])
    .map((path) => ({ path, isModule: true }));
}
