import { type Mask, remembering } from './mask.ts';
import { printable } from './printable.ts';

/** JSON that is safe to print: every string is masked, and hidden characters are escapes. */
export function renderJson(value: unknown, mask: Mask, indent = 2): string {
  const maskOnce = remembering(mask);
  const json = JSON.stringify(
    value,
    (_key, item: unknown) => (typeof item === 'string' ? maskOnce(item) : item),
    indent,
  );
  return `${printable(json)}\n`;
}
