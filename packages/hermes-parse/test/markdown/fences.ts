import type { Nodes } from 'mdast';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { readBlocks } from '../../src/syntax/markdown/blocks.ts';

interface Fence {
  line: number;
  language: string;
  text: string;
}

// HTML is plain text to the block reader. Inline rules cannot move a fence, and are slow.
const disable = { null: ['htmlFlow', 'attention', 'labelStartLink', 'labelStartImage'] };
const remark = unified().use(remarkParse).data('micromarkExtensions', [{ disable }]);

/** The block reader turns leading tabs into spaces. */
const withoutIndents = (text: string) =>
  text
    .replace(/[ \t]+/g, ' ')
    .replace(/^ /gm, '')
    .trimEnd();

export function ourFences(markdown: string): Fence[] {
  return readBlocks(markdown).flatMap((block) =>
    block.kind === 'fence'
      ? [{ line: block.line, language: block.language, text: withoutIndents(block.text) }]
      : [],
  );
}

export function remarkFences(markdown: string): Fence[] {
  function fencesIn(node: Nodes): Fence[] {
    if ('children' in node) return node.children.flatMap(fencesIn);
    const { line, offset } = node.position!.start;
    if (node.type !== 'code' || !/^(?:```|~~~)/.test(markdown.slice(offset, offset! + 3)))
      return [];
    return [{ line, language: node.lang ?? '', text: withoutIndents(node.value) }];
  }
  return fencesIn(remark.parse(markdown));
}
