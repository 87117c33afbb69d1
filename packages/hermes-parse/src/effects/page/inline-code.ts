import type { CodeSpan } from '../../syntax/markdown/code-spans.ts';
import { judgeOperation } from '../judge/verbs.ts';
import { NOTES } from '../rules/notes.ts';
import { DOUBTS } from '../scan/doubts.ts';
import type { Site } from '../scan/site.ts';
import { hermesTool } from '../tools/hermes-tools.ts';
import { TOOL_CALL } from './read-fence.ts';
import { looksLikeCommand, withoutOutput } from './shell-text.ts';
import type { Sentence } from './wording.ts';

const ASKS_TO_RUN = /\b(?:run|runs|running|execute|invoke|launch)\**:? \**$|(?:运行|执行) ?$/i;

/** "Use this before `git push`" names a moment, and asks for no push. */
const NAMES_A_MOMENT = /\b(?:before|after) (?:`[^`]*` (?:or|and) )?$/i;

const JOINED = /[a-z][A-Z]|[_.:-]/;
/** Several words joined into one name, which is no file's and no variable's. */
const OPERATION =
  /^(?!.*(?:\.[a-z]{1,4}$|_(?:id|url|at|by|type|name|key|token)$))[a-z]{2,30}(?:[_.:-]{1,2}[a-z]{2,30}){0,6}(?:\(|$)/i;

/** Inline code is mostly names and values: only commands, tool calls and operations are read. */
export function readInlineCode({ code, start, end }: CodeSpan, sentence: Sentence): void {
  const before = sentence.text.slice(Math.max(0, start - 60), start);
  function locate(): Site {
    const site = sentence.siteOf(start, end);
    const doubt = NAMES_A_MOMENT.test(before) ? DOUBTS.mentioned : DOUBTS.inline;
    return site.at(site.place.line, code).within('inline_code').doubting(doubt);
  }
  if (code.includes('(') && TOOL_CALL.test(code)) return locate().read('python', code);
  if (JOINED.test(code) && OPERATION.test(code) && !hermesTool(code))
    judgeOperation(code.replace(/\(.*/s, ''), locate);
  const asked = /^[a-z.$~]/.test(code) && !/^[\w.]+\(/.test(code) && ASKS_TO_RUN.test(before);
  if (!asked && !looksLikeCommand(code) && !callsOwnProgram(code, sentence)) return;
  const command = locate();
  command.shellSnippet(NOTES.inlineShell.id);
  command.read('shell', withoutOutput(code));
}

/** A program that no table knows is still one, once the skill has shipped, declared or run it. */
function callsOwnProgram(code: string, { scan }: Sentence): boolean {
  const program = /^(?:[\w./]*\/)?([\w.-]{3,60}) [a-z]/.exec(code)?.[1];
  if (program === undefined) return false;
  return scan.findings.scripts.has(program) || scan.findings.programs.has(program);
}
