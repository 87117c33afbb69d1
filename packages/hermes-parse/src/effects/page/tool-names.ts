import { matchesOf } from '../../matches.ts';
import { FOREIGN_TOOLS } from '../rules/prose/index.ts';
import { DOUBTS } from '../scan/doubts.ts';
import { hermesTool } from '../tools/hermes-tools.ts';
import { judgeToolCall } from '../tools/tool-call.ts';
import type { Sentence } from './wording.ts';

/** A name with an underscore or a hump is a tool's; a plain word must be called a tool. */
const TOOL_NAME =
  /(?<![\w./-])(?:[a-z]+_[\w-]+|Web(?:Search|Fetch)\b|\w+(?=`? tool\b)|(?<=`)terminal(?=`))/g;

export function readToolNames(sentence: Sentence): void {
  if (!/_|Web|tool|terminal/.test(sentence.text)) return;
  for (const { 0: written, index } of matchesOf(TOOL_NAME, sentence.text)) {
    const name = FOREIGN_TOOLS.get(written) ?? written;
    if (!hermesTool(name) && !name.startsWith('mcp__')) continue;
    const start = sentence.text[index - 1] === '`' ? index - 1 : index;
    judgeToolCall(name, {}, sentence.siteOf(start, index + written.length).doubting(DOUBTS.inline));
  }
}
