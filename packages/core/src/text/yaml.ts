import { Document, Scalar, type ScalarTag, visit } from 'yaml';

const PLAIN_WORD = /^(?!(?:y|n|yes|no|on|off|true|false|null|e\d*)$)[a-z][\w-]*$/i;
// PyYAML refuses these raw, or reads them as line ends.
const NEEDS_ESCAPE = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;
const UNFIT_FOR_BLOCK = /[^\P{Cc}\n]|[\p{Cs}\u2028\u2029\ufeff\ufffe\uffff]|^\s| $|\n *\n$/u;

/** PyYAML takes an exponent without a dot for text. */
const WHOLE_MANTISSA: ScalarTag = {
  tag: 'tag:yaml.org,2002:float',
  default: true,
  test: /^-?\d\.0e/,
  identify: (value) => typeof value === 'number' && /^-?\de/.test(String(value)),
  resolve: Number,
  stringify: ({ value }) => String(value).replace('e', '.0e'),
};

/** JSON data as YAML that means the same to PyYAML, which the host uses, and to a YAML 1.2 reader. */
export function renderYaml(data: unknown, comments: readonly string[] = []): string {
  const document = new Document(data, {
    aliasDuplicateObjects: false,
    customTags: (tags) => [WHOLE_MANTISSA, ...tags],
  });
  visit(document, {
    Scalar(role, node) {
      if (typeof node.value !== 'string' || PLAIN_WORD.test(node.value)) return;
      const isBlock =
        role !== 'key' && node.value.includes('\n') && !UNFIT_FOR_BLOCK.test(node.value);
      node.type = isBlock ? Scalar.BLOCK_LITERAL : Scalar.QUOTE_DOUBLE;
    },
  });
  const yaml = document
    .toString({ doubleQuotedAsJSON: true, lineWidth: 0 })
    .replace(
      NEEDS_ESCAPE,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
  return comments.map((comment) => `# ${comment}\n`).join('') + yaml;
}
