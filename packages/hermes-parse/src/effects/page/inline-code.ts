import type { CodeSpan } from '../../markdown/code-spans.ts';
import { DOUBTS } from '../scan/doubts.ts';
import { readEndpoints, TOOL_CALL } from './read-fence.ts';
import { asShell, looksLikeCommand } from './shell-text.ts';
import type { Sentence } from './wording.ts';

const ASKS_TO_RUN = /\b(?:run|runs|running|execute|invoke|launch)\**:? \**$|(?:运行|执行) ?$/i;

/** Inline code is mostly names and values: only commands, tool calls and requests are read. */
export function readInlineCode({ code, start, end }: CodeSpan, sentence: Sentence): void {
  const site = (): ReturnType<Sentence['siteOf']> => {
    const { place } = sentence.siteOf(start, end);
    return sentence
      .siteOf(start, end)
      .at(place.line, code)
      .within('inline_code')
      .doubting(DOUBTS.inline);
  };
  if (TOOL_CALL.test(code)) return site().read('python', code);
  if (/^(?:GET|POST|PUT|PATCH|DELETE) /.test(code)) return readEndpoints(code, site());
  const asked =
    /^[a-z.$~]/.test(code) &&
    !/^[\w.]+\(/.test(code) &&
    ASKS_TO_RUN.test(sentence.text.slice(Math.max(0, start - 16), start));
  if (!asked && !looksLikeCommand(code)) return;
  const command = site();
  command.shellSnippet('shell.inline');
  command.read('shell', asShell(code));
}
