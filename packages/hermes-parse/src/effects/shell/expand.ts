import type { Word, WordPart } from 'unbash';
import { FRESH_TEMPORARY_PATH } from '../judge/files.ts';

/** A word's value with known variables filled in. The others stay as `$NAME`. */
export function expand(word: Word, variables: ReadonlyMap<string, string>): string {
  return word.parts ? expandParts(word.parts, variables) : word.value;
}

function expandParts(parts: readonly WordPart[], variables: ReadonlyMap<string, string>): string {
  return parts.map((part) => expandPart(part, variables)).join('');
}

function expandPart(part: WordPart, variables: ReadonlyMap<string, string>): string {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return part.value;
    case 'DoubleQuoted':
    case 'LocaleString':
      return expandParts(part.parts, variables);
    case 'SimpleExpansion':
      return variables.get(part.text.slice(1)) ?? part.text;
    case 'ParameterExpansion': {
      const { operation, parameter } = part;
      const fallback =
        operation?.type === 'Default' && /[-=]/.test(operation.operator)
          ? expand(operation.operand, variables)
          : '';
      return variables.get(parameter) ?? (fallback || `$${parameter}`);
    }
    case 'CommandExpansion':
      return /^(?:\$\(|`)mktemp\b[^;&|]*$/.test(part.text) ? FRESH_TEMPORARY_PATH : '$(…)';
    default:
      return part.text;
  }
}
