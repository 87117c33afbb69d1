import { Document, Scalar, type ScalarTag, visit } from 'yaml';
import { HIDDEN } from './printable.ts';

const PLAIN_WORD = /^(?!(?:y|n|yes|no|on|off|true|false|null|e\d*)$)[a-z][\w-]*$/i;
const UNFIT_FOR_BLOCK = /\t|^\s| $|\n *\n$/;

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
        role !== 'key' &&
        node.value.includes('\n') &&
        !UNFIT_FOR_BLOCK.test(node.value) &&
        node.value.search(HIDDEN) < 0;
      node.type = isBlock ? Scalar.BLOCK_LITERAL : Scalar.QUOTE_DOUBLE;
    },
  });
  // PyYAML refuses some of these raw, and a person who reviews the file would not see the rest.
  const yaml = document
    .toString({ doubleQuotedAsJSON: true, lineWidth: 0 })
    .replace(HIDDEN, escaped);
  return comments.map((comment) => `# ${comment}\n`).join('') + yaml;
}

function escaped(character: string): string {
  const digits = (character.codePointAt(0) ?? 0).toString(16);
  return digits.length > 4 ? `\\U${digits.padStart(8, '0')}` : `\\u${digits.padStart(4, '0')}`;
}
