const PLAIN_WORD = /^(?!(?:y|n|yes|no|on|off|true|false|null|e\d*)$)[a-z][\w-]*$/i;
// PyYAML refuses these raw, or reads them as line ends.
const NEEDS_ESCAPE = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;
const UNFIT_FOR_BLOCK = /[^\P{Cc}\n]|[\p{Cs}\u2028\u2029\ufeff\ufffe\uffff]|^\s| $|\n *\n$/u;
/** YAML reads a longer key only after a `?`. */
const LONGEST_PLAIN_KEY = 128;

/**
 * JSON data as YAML that means the same to PyYAML, which the host uses, and to a YAML 1.2 reader.
 * It is written directly: a library's document model would cost most of a bulk import's time.
 */
export function renderYaml(value: unknown, comments: readonly string[] = []): string {
  const header = comments.map((comment) => `# ${comment}\n`).join('');
  const yaml = (collection(value, '') ?? scalar(value, '  ')).replace(
    NEEDS_ESCAPE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return `${header}${yaml}\n`;
}

/** A list or mapping in block style, its first line not indented. Undefined for anything else. */
function collection(value: unknown, indent: string): string | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  const deeper = `${indent}  `;
  const lines: string[] = [];
  if (Array.isArray(value)) {
    for (const item of value) lines.push(`- ${collection(item, deeper) ?? scalar(item, deeper)}`);
  } else {
    for (const [key, item] of Object.entries(value)) {
      if (item === undefined) continue;
      const name = key.length > LONGEST_PLAIN_KEY ? `? ${quoted(key)}\n${indent}` : quoted(key);
      const nested = collection(item, deeper);
      lines.push(nested ? `${name}:\n${deeper}${nested}` : `${name}: ${scalar(item, deeper)}`);
    }
  }
  return lines.length > 0 ? lines.join(`\n${indent}`) : undefined;
}

function scalar(value: unknown, indent: string): string {
  if (typeof value !== 'string') {
    // PyYAML takes an exponent without a dot for text.
    return (JSON.stringify(value) ?? 'null').replace(/^(-?\d+)e/, '$1.0e');
  }
  if (!value.includes('\n') || UNFIT_FOR_BLOCK.test(value)) return quoted(value);
  const lines = value.replace(/\n$/, '').replace(/^(?=.)/gm, indent);
  return `${value.endsWith('\n') ? '|' : '|-'}\n${lines}`;
}

function quoted(text: string): string {
  return PLAIN_WORD.test(text) ? text : JSON.stringify(text);
}
