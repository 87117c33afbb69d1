import { Document, Scalar, visit } from 'yaml';

const PLAIN_WORD = /^(?!(?:y|n|yes|no|on|off|true|false|null|e\d*)$)[a-z][\w-]*$/i;
// PyYAML refuses these raw, or reads them as line ends.
const NEEDS_ESCAPE = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;
const UNFIT_FOR_BLOCK = /[^\P{Cc}\n]|[\p{Cs}\u2028\u2029\ufeff\ufffe\uffff]|^\s| $|\n\n$/u;

/** YAML that means the same to PyYAML, which the host uses, and to a YAML 1.2 reader. */
export function renderYaml(value: unknown, comments: readonly string[] = []): string {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(place, node) {
      if (typeof node.value === 'string') node.type = styleOf(node.value, place === 'key');
    },
  });
  const yaml = document.toString({ lineWidth: 0, doubleQuotedAsJSON: true });
  const header = comments.map((comment) => `# ${comment}\n`).join('');
  return (
    header +
    yaml.replace(
      NEEDS_ESCAPE,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
    )
  );
}

function styleOf(text: string, isKey: boolean): Scalar.Type {
  if (PLAIN_WORD.test(text)) return Scalar.PLAIN;
  return !isKey && text.includes('\n') && !UNFIT_FOR_BLOCK.test(text)
    ? Scalar.BLOCK_LITERAL
    : Scalar.QUOTE_DOUBLE;
}
