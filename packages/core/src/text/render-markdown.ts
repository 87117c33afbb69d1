import type { Nodes, RootContent, Table } from 'mdast';
import remarkGfm from 'remark-gfm';
import remarkStringify from 'remark-stringify';
import { unified } from 'unified';
import type { Author } from './author.ts';
import type { MarkdownBlock } from './markdown.ts';
import { type Mask, remembering } from './mask.ts';
import { writePlainBlock, writePlainRow } from './plain-markdown.ts';

const writer = unified()
  .use(remarkStringify, { bullet: '-' })
  .use(remarkGfm, { tablePipeAlign: false });

/** Writes a report, opening with the comment by which its author knows it again. */
export function renderMarkdown(blocks: readonly MarkdownBlock[], author: Author): string {
  // Masking comes first: once `_` is escaped, a token no longer looks like one.
  const mask = remembering(author.mask);
  const children = blocks.map((block) => masked(block, mask));
  // remark gives a list that follows a list another bullet, so it must see both.
  const hasListPair = children.some(
    ({ type }, index) => type === 'list' && children[index + 1]?.type === 'list',
  );
  const body = hasListPair ? writeWithRemark(...children) : children.map(writeBlock).join('\n\n');
  return `<!-- generator: ${author.name} -->\n\n${body}\n`;
}

export function writeWithRemark(...children: RootContent[]): string {
  return writer.stringify({ type: 'root', children }).replace(/\n$/, '');
}

function writeBlock(block: RootContent): string {
  if (block.type === 'table') return writeTable(block);
  return writePlainBlock(block) ?? writeWithRemark(block);
}

/** Columns are not aligned, so each row can be written alone. */
function writeTable(table: Table): string {
  const [head, ...rows] = table.children;
  if (!head || rows.some(({ children }) => children.length !== head.children.length))
    return writeWithRemark(table);
  const lines = rows.map(
    (row) => writePlainRow(row) ?? writeWithRemark({ ...table, children: [row] }).split('\n')[0],
  );
  return [writeWithRemark({ ...table, children: [head] }), ...lines].join('\n');
}

function masked<Node extends Nodes>(node: Node, mask: Mask): Node {
  if ('value' in node) return { ...node, value: mask(node.value) };
  if ('children' in node)
    return { ...node, children: node.children.map((child) => masked(child, mask)) };
  return node;
}
