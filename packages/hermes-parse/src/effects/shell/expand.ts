import type { Word, WordPart } from 'unbash';
import { FRESH_TEMPORARY_PATH } from '../judge/files.ts';

type Lookup = (name: string) => string | undefined;

/** A word's value with known variables filled in. The others stay as `$NAME`. */
export function expand(word: Word, valueOf: Lookup): string {
  return word.parts ? expandParts(word.parts, valueOf) : word.value;
}

function expandParts(parts: readonly WordPart[], valueOf: Lookup): string {
  return parts.map((part) => expandPart(part, valueOf)).join('');
}

function expandPart(part: WordPart, valueOf: Lookup): string {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return part.value;
    case 'DoubleQuoted':
    case 'LocaleString':
      return expandParts(part.parts, valueOf);
    case 'SimpleExpansion':
      return valueOf(part.text.slice(1)) ?? part.text;
    case 'ParameterExpansion': {
      const { operation, parameter } = part;
      const fallback =
        operation?.type === 'Default' && /[-=]/.test(operation.operator)
          ? expand(operation.operand, valueOf)
          : '';
      return valueOf(parameter) ?? (fallback || `$${parameter}`);
    }
    case 'CommandExpansion':
      return /^(?:\$\(|`)mktemp\b[^;&|]*$/.test(part.text) ? FRESH_TEMPORARY_PATH : '$(…)';
    default:
      return part.text;
  }
}
