import type { YamlDialect } from './dialect.ts';
import type { YamlNode } from './node.ts';
import { YamlFailure, type YamlProblem } from './problem.ts';
import { parseSyntax } from './syntax.ts';
import { type DuplicateKey, TreeBuilder } from './tree-builder.ts';

export type YamlResult =
  { ok: true; root: YamlNode; duplicateKeys: DuplicateKey[] } | ({ ok: false } & YamlProblem);

/**
 * Reads one document as Hermes's safe loader does.
 * @param firstLine The line of its file on which `text` starts.
 */
export function readYaml(text: string, firstLine = 1, dialect: YamlDialect = 'pyyaml'): YamlResult {
  try {
    const syntax = parseSyntax(text, firstLine, dialect);
    const builder = new TreeBuilder(syntax, dialect);
    const root = builder.build(syntax.document.contents, firstLine);
    return { ok: true, root, duplicateKeys: builder.duplicateKeys };
  } catch (error) {
    if (error instanceof YamlFailure) return { ok: false, ...error.problem };
    throw error;
  }
}
