import { isSecretName } from '../../secrets/index.ts';
import { FOREIGN_TOOLS } from '../rules/prose.ts';
import { DOUBTS } from '../scan/doubts.ts';
import type { Site } from '../scan/site.ts';
import { lineFinder } from '../scan/source-map.ts';
import { hermesTool } from '../tools/hermes-tools.ts';
import { judgeToolCall } from '../tools/tool-call.ts';
import type { Sentence } from './wording.ts';

/** A name with an underscore or a hump is a tool's; a plain word must be called a tool. */
const TOOL_NAME =
  /(?<![\w./-])(?:[a-z]+_[\w-]+|Web(?:Search|Fetch)\b|\w+(?=`? tool\b)|(?<=`)terminal(?=`))/g;
const VARIABLE = /(?<![\w<])(?:[A-Z][A-Z\d]*_[A-Z\d_]+\b|(?<=\$\{?)[A-Z]{3,}\b)/g;

export function readToolNames(sentence: Sentence): void {
  if (!/_|Web|tool|terminal/.test(sentence.text)) return;
  for (const { 0: written, index } of sentence.text.matchAll(TOOL_NAME)) {
    const name = FOREIGN_TOOLS.get(written) ?? written;
    if (!hermesTool(name) && !name.startsWith('mcp__')) continue;
    const start = sentence.text[index - 1] === '`' ? index - 1 : index;
    judgeToolCall(name, {}, sentence.siteOf(start, index + written.length).doubting(DOUBTS.inline));
  }
}

/** Notes the variables in text that is not code: secrets by their name, others after a `$`. */
export function noteNamedSecrets(text: string, site: Site): void {
  if (!text.includes('_') && !text.includes('$')) return;
  let lineAt: ((offset: number) => number) | undefined;
  for (const { 0: name, index } of text.matchAll(VARIABLE)) {
    const before = text.slice(Math.max(0, index - 80), index);
    if (!isSecretName(name) && !/\$\{?$/.test(before)) continue;
    lineAt ??= lineFinder(text, site.place.line);
    // The snippet starts at the name or its line, so that it never starts inside a secret.
    const lineStart =
      index < 80 || before.includes('\n')
        ? index - before.length + before.lastIndexOf('\n') + 1
        : index;
    const snippet = text.slice(lineStart, index + 4000).split('\n', 1)[0] ?? '';
    site.at(lineAt(index), snippet).variable('variable.named', name);
  }
}
