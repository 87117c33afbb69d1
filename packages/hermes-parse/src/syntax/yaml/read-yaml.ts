import type { YamlNode } from './node.ts';
import { YamlFailure, type YamlProblem } from './problem.ts';
import { parseSyntax } from './syntax.ts';
import { type DuplicateKey, TreeBuilder } from './tree-builder.ts';

export type YamlResult =
  { ok: true; root: YamlNode; duplicateKeys: DuplicateKey[] } | ({ ok: false } & YamlProblem);

/**
 * Reads one document as PyYAML's safe loader, and so Hermes, does.
 * @param firstLine The line of its file on which `text` starts.
 */
export function readYaml(text: string, firstLine = 1): YamlResult {
  try {
    const syntax = parseSyntax(text, firstLine);
    const builder = new TreeBuilder(syntax);
    const root = builder.build(syntax.document.contents, firstLine);
    return { ok: true, root, duplicateKeys: builder.duplicateKeys };
  } catch (error) {
    if (error instanceof YamlFailure) return { ok: false, ...error.problem };
    throw error;
  }
}
