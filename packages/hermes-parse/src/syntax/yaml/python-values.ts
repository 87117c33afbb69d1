import type { YamlNode } from './node.ts';

/** Python's `bool(value)`. */
export function isTruthy(node: YamlNode | undefined): node is YamlNode {
  if (!node) return false;
  if (node.kind === 'list') return node.items.length > 0;
  if (node.kind === 'map') return node.entries.size > 0;
  return Boolean(node.value) || Number.isNaN(node.value);
}

/** Python's `str(value)`, which Hermes applies to whatever stands where it expects text. */
export function pythonString(node: YamlNode): string {
  switch (node.kind) {
    case 'null':
      return 'None';
    case 'boolean':
      return node.value ? 'True' : 'False';
    case 'float':
      return Number.isInteger(node.value) ? node.value.toFixed(1) : String(node.value);
    case 'list':
      return `[${node.items.map(quoted).join(', ')}]`;
    case 'map':
      return `{${[...node.entries].map(([key, item]) => `'${key}': ${quoted(item)}`).join(', ')}}`;
    default:
      return String(node.value);
  }
}

function quoted(node: YamlNode): string {
  return node.kind === 'string' ? `'${node.value}'` : pythonString(node);
}
