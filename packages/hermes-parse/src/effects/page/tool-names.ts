import { matchesOf } from '../../matches.ts';
import { judgeMcpName, judgeOperation } from '../judge/verbs.ts';
import { FOREIGN_TOOLS } from '../rules/prose/index.ts';
import { HOSTED_SERVICES } from '../rules/services.ts';
import { DOUBTS } from '../scan/doubts.ts';
import type { Site } from '../scan/site.ts';
import { hermesTool } from '../tools/hermes-tools.ts';
import { judgeToolCall } from '../tools/tool-call.ts';
import type { Sentence } from './wording.ts';

/** A name with an underscore or a hump is a tool's; a plain word must be called a tool. */
const TOOL_NAME =
  /(?<![\w./-])(?:[a-z]+_[\w-]+|[A-Z]+_\w+|Web(?:Search|Fetch)\b|\w+(?=`? (?:tool\b|工具|ツール))|(?<=`)terminal(?=`))/g;

export function readToolNames(sentence: Sentence): void {
  if (!/_|Web|tool|terminal|工具|ツール/.test(sentence.text)) return;
  for (const { 0: written, index } of matchesOf(TOOL_NAME, sentence.text)) {
    const name = FOREIGN_TOOLS.get(written) ?? written;
    const start = sentence.text[index - 1] === '`' ? index - 1 : index;
    const locate = (): Site =>
      sentence.siteOf(start, index + written.length).doubting(DOUBTS.inline);
    if (hermesTool(name) || /^(?:mcp|connectors)__/.test(name)) judgeToolCall(name, {}, locate());
    else if (name.startsWith('mcp_')) {
      // Skills for other agents join the server's name and the tool's with one underscore.
      const [, server = '', ...tool] = name.split('_');
      if (tool.length > 1) judgeMcpName(server, tool, locate());
    } else if (HOSTED_SERVICES.has(name.slice(0, name.indexOf('_')).toLowerCase()))
      judgeOperation(name, locate);
  }
}
