import type { JsonObject, JsonValue } from '../yaml/node.ts';

type Field = JsonValue | undefined;

export function isObject(value: Field): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Python's `bool(value)`: an empty list is false, and the text "false" is true. */
export function isSet(value: Field): boolean {
  if (typeof value !== 'object' || value === null) return Boolean(value);
  return Object.keys(value).length > 0;
}

/** Whatever stands where Hermes expects text, as text. Null is empty. */
export function textOf(value: Field): string {
  if (value === undefined || value === null) return '';
  return typeof value === 'string' ? value : JSON.stringify(value);
}

export function optionalText(value: Field): string | undefined {
  return (isSet(value) && textOf(value).trim()) || undefined;
}

/** A list's items, or one value, trimmed and each once. */
export function textsOf(value: Field): string[] {
  const items = Array.isArray(value) ? value : [value];
  return [...new Set(items.flatMap((item) => optionalText(item) ?? []))];
}
