import { RULES } from '../rules/general.ts';
import { DOUBTS } from '../scan/doubts.ts';
import type { Site } from '../scan/site.ts';
import { toCommand } from '../shell/command.ts';
import { isKnownProgram, judgeCommand } from '../shell/judge-command.ts';
import type { Call } from './value.ts';

/** What a script calls its own helper for starting programs: `run_cmd`, `sh`, `runGit`, `gh`. */
const WRAPS_A_PROCESS =
  /^_?(?:(?:run|exec|execute|try|safe|call)_?)?(?:cmd|command|shell|sh|run|exec|execute|git|gh|glab|kubectl|docker|aws|az|gcloud|ssh)(?:_?(?:cmd|command|json|a?sync))?$/i;
const WRAPPED_PROGRAM = /git|gh|glab|kubectl|docker|aws|az|gcloud|ssh/i;

export function judgeProcess({ callee, args, options }: Call, site: Site): void {
  site.report(RULES.subprocess);
  const [first = options.get('args'), second] = args;
  if (!first) return;
  const spread = callee.origin?.at(-1) === 'create_subprocess_exec' ? args : undefined;
  const argv = first.items ?? spread ?? (second?.items && [first, ...second.items]);
  if (!argv) return site.read('shell', first.text);
  const texts = argv.map((item) =>
    item.origin?.join('.') === 'sys.executable' ? 'python' : item.text,
  );
  judgeCommand(toCommand(texts), site.doubting(texts[0]?.startsWith('$') && DOUBTS.unknownTarget));
}

/** A helper is known by its name, and by being handed a program that the tables know. */
export function judgeWrappedProcess(name: string, call: Call, site: () => Site): boolean {
  if (call.callee.imported || !WRAPS_A_PROCESS.test(name)) return false;
  const { args } = call;
  const list = args.find(({ items }) => items)?.items ?? args;
  const given = list.map(({ text }) => text);
  const program = WRAPPED_PROGRAM.exec(name)?.[0].toLowerCase();
  const words = program === undefined || given[0] === program ? given : [program, ...given];
  if (given.length === 0 || !isKnownProgram(words[0]?.split(' ', 1)[0] ?? '')) return false;
  const helper = site().doubting(DOUBTS.verb);
  if (given[0]?.includes(' ')) helper.read('shell', words.slice(0, program ? 2 : 1).join(' '));
  else judgeCommand(toCommand(words), helper);
  return true;
}
