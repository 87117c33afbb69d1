import type { Nodes } from 'mdast';
import remarkGfm from 'remark-gfm';
import remarkStringify from 'remark-stringify';
import { unified } from 'unified';
import type { Author } from './author.ts';
import type { MarkdownBlock } from './markdown.ts';
import { type Mask, remembering } from './mask.ts';

const writer = unified()
  .use(remarkStringify, { bullet: '-' })
  .use(remarkGfm, { tablePipeAlign: false });

/** Writes a report, opening with the comment by which its author knows it again. */
export function renderMarkdown(blocks: readonly MarkdownBlock[], author: Author): string {
  // Masking comes first: once `_` is escaped, a token no longer looks like one.
  const mask = remembering(author.mask);
  const children = blocks.map((block) => masked(block, mask));
  const body = writer.stringify({ type: 'root', children });
  return `<!-- generator: ${author.name} -->\n\n${body}`;
}

function masked<Node extends Nodes>(node: Node, mask: Mask): Node {
  if ('value' in node) return { ...node, value: mask(node.value) };
  if ('children' in node)
    return { ...node, children: node.children.map((child) => masked(child, mask)) };
  return node;
}
