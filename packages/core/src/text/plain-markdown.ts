import type { ListItem, PhrasingContent, RootContent, TableRow } from 'mdast';

/** Text whose escaping depends on its surroundings. */
const DELICATE_TEXT = /[\\<&~|!@*\n\r]|\]\(|^\(|(?<![A-Za-z\d])_|_(?![A-Za-z\d])/;
const DELICATE_LINE = /^\s|\s$|[Ww]\.[-.\w]|[ps]:\//;
const DELICATE_CODE = /^\s|\s$|[`|\n\r]/;
const ALWAYS_ESCAPED = /[`[]/g;

/**
 * What remark would write for a block with nothing delicate in it, without remark's cost, which
 * would be most of a bulk import's time. Undefined for any other block.
 */
export function writePlainBlock(block: RootContent): string | undefined {
  switch (block.type) {
    case 'paragraph':
      return paragraph(block.children);
    case 'heading': {
      const text = line(block.children);
      return text && !text.includes('#') ? `${'#'.repeat(block.depth)} ${text}` : undefined;
    }
    case 'code':
      return block.value &&
        !block.meta &&
        !block.value.includes('```') &&
        /^\w+$/.test(block.lang ?? '')
        ? `\`\`\`${block.lang}\n${block.value}\n\`\`\``
        : undefined;
    case 'list':
      return block.ordered || block.spread ? undefined : joined(block.children.map(listItem), '\n');
    default:
      return undefined;
  }
}

/** As `writePlainBlock`, for one row of a table. */
export function writePlainRow({ children }: TableRow): string | undefined {
  const cells = joined(
    children.map((cell) => line(cell.children)),
    ' | ',
  );
  return cells && `| ${cells} |`;
}

function listItem({ children: [first, second], checked }: ListItem): string | undefined {
  const text = first?.type === 'paragraph' && !second && !checked && paragraph(first.children);
  return text ? `- ${checked === false ? '[ ] ' : ''}${text}` : undefined;
}

function paragraph(content: readonly PhrasingContent[]): string | undefined {
  const text = line(content);
  // Any other start could open a list, a heading or a quote.
  return text && /^(?:[A-Za-z`]|\\`)/.test(text) ? text : undefined;
}

function line(content: readonly PhrasingContent[]): string | undefined {
  const text = joined(content.map(inline), '');
  return text && !DELICATE_LINE.test(text) ? text : undefined;
}

function inline(node: PhrasingContent): string | undefined {
  if (node.type === 'text')
    return !node.value || DELICATE_TEXT.test(node.value)
      ? undefined
      : node.value.replace(ALWAYS_ESCAPED, '\\$&');
  if (node.type === 'inlineCode')
    return !node.value || DELICATE_CODE.test(node.value) ? undefined : `\`${node.value}\``;
  if (node.type !== 'link' || node.title || !/^[\w./-]+$/.test(node.url)) return undefined;
  const [label, more] = node.children;
  const code = label?.type === 'inlineCode' && !more && inline(label);
  return code ? `[${code}](${node.url})` : undefined;
}

function joined(parts: readonly (string | undefined)[], separator: string): string | undefined {
  return parts.length === 0 || parts.includes(undefined) ? undefined : parts.join(separator);
}
