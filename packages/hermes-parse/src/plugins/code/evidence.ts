import type { Evidence } from '../../effects/analysis.ts';
import { lineFinder } from '../../effects/scan/source-map.ts';
import { maskSecrets } from '../../secrets/mask.ts';
import type { PythonModule } from '../../syntax/python/scoped/module.ts';
import type { Expression } from '../../syntax/python/scoped/value.ts';

const MASKED_LENGTH = 4000;
const SNIPPET_LENGTH = 160;
const lineFinders = new WeakMap<PythonModule, (offset: number) => number>();

export function lineAtOffset(module: PythonModule, offset: number): number {
  const find = lineFinders.get(module) ?? lineFinder(module.source, 1);
  lineFinders.set(module, find);
  return find(offset);
}

export function evidenceAt(rule: string, { module, node }: Expression): Evidence {
  const text = maskSecrets(module.textOf(node).slice(0, MASKED_LENGTH)).replace(/\s+/g, ' ');
  const letters = Array.from(text);
  const snippet =
    letters.length > SNIPPET_LENGTH ? `${letters.slice(0, SNIPPET_LENGTH - 1).join('')}…` : text;
  return { rule, file: module.file, line: lineAtOffset(module, node.from), snippet };
}
