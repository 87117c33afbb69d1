import type { Allowance } from '../scan/allowance.ts';

/** What is known of an expression without running it. */
export interface Value {
  /** As a string, with `$name` for each part that is known only at run time. */
  text: string;
  /** The module and the names that lead to it: `['requests', 'Session', 'post']`. */
  origin?: readonly string[];
  /** The origin starts at an import, not at a name that was never defined. */
  imported?: boolean;
  items?: readonly Value[];
  fields?: ReadonlyMap<string, Value>;
}

export const UNKNOWN: Value = { text: '$unknown' };

export interface Call {
  callee: Value;
  args: readonly Value[];
  /** The names of Python's keyword arguments, which are known without evaluating any. */
  keywords: readonly string[];
  /** Python's keyword arguments, or the fields of JavaScript's options object. */
  options: ReadonlyMap<string, Value>;
}

export function importedValue(module: string, ...members: string[]): Value {
  return { text: `$${members.at(-1) ?? module}`, origin: [module, ...members], imported: true };
}

/** All the text in a value, that of its items and fields included. */
export function textIn(value: Value, allowance: Allowance, depth = 2): string {
  allowance.spend(value.text.length + 1);
  if (depth === 0) return value.text;
  const inner = (each: Value): string => textIn(each, allowance, depth - 1);
  const fields = [...(value.fields ?? [])].map(([key, field]) => `${key} ${inner(field)}`);
  return [value.text, ...(value.items ?? []).map(inner), ...fields].join(' ');
}
