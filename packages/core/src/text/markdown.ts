import type { BlockContent, Heading, PhrasingContent, Table } from 'mdast';
import { printable, printableLine } from './printable.ts';

export type MarkdownBlock = BlockContent;

/** A string is always plain text, whatever markup it seems to hold. */
export type MarkdownInline = string | PhrasingContent | readonly MarkdownInline[];

function phrasing(inline: MarkdownInline): PhrasingContent[] {
  if (typeof inline === 'string') return [{ type: 'text', value: printableLine(inline) }];
  return 'type' in inline ? [inline] : inline.flatMap(phrasing);
}

function paragraph(...content: MarkdownInline[]): MarkdownBlock {
  return { type: 'paragraph', children: phrasing(content) };
}

function code(value: string): PhrasingContent {
  return value.trim() === ''
    ? { type: 'text', value: '' }
    : { type: 'inlineCode', value: printableLine(value) };
}

function list(items: readonly MarkdownInline[], { ordered = false } = {}): MarkdownBlock {
  const children = items.map((item) => ({
    type: 'listItem' as const,
    spread: false,
    children: [paragraph(item)],
  }));
  return { type: 'list', ordered, spread: false, children };
}

/** A list of empty check boxes. */
function checklist(
  items: readonly (MarkdownInline | { text: MarkdownInline; details: MarkdownBlock[] })[],
): MarkdownBlock {
  const children = items.map((item) => ({
    type: 'listItem' as const,
    checked: false,
    spread: false,
    children:
      typeof item === 'object' && 'details' in item
        ? [paragraph(item.text), ...item.details]
        : [paragraph(item)],
  }));
  return { type: 'list', spread: false, children };
}

function table(head: readonly string[], rows: readonly (readonly MarkdownInline[])[]): Table {
  const children = [head, ...rows].map((cells) => ({
    type: 'tableRow' as const,
    children: cells.map((cell) => ({
      type: 'tableCell' as const,
      children: phrasing(cell).map(safeInCell),
    })),
  }));
  return { type: 'table', children };
}

/** GFM cannot spell a backslash before a pipe inside a cell's code span: the pipe would end the cell. */
function safeInCell(node: PhrasingContent): PhrasingContent {
  return node.type === 'inlineCode' && node.value.includes('\\|')
    ? { type: 'text', value: node.value }
    : node;
}

/** Builders for a report's syntax tree. `renderMarkdown` writes it out. */
export const md = {
  heading: (depth: Heading['depth'], ...content: MarkdownInline[]): MarkdownBlock => ({
    type: 'heading',
    depth,
    children: phrasing(content),
  }),
  paragraph,
  list,
  checklist,
  table,
  quote: (...children: MarkdownBlock[]): MarkdownBlock => ({ type: 'blockquote', children }),
  fence: (lang: string, value: string): MarkdownBlock => ({
    type: 'code',
    lang,
    value: printable(value),
  }),
  code,
  /** Code spans with commas between them, or `none`. */
  codes: (values: readonly string[], none = 'none'): MarkdownInline =>
    values.length === 0
      ? none
      : values.map((value, index) => (index === 0 ? code(value) : [', ', code(value)])),
  /** One of our own sentences, in which backticks mark code. */
  withCode: (sentence: string): MarkdownInline =>
    sentence.split('`').map((part, index) => (index % 2 === 1 ? code(part) : part)),
  strong: (...content: MarkdownInline[]): PhrasingContent => ({
    type: 'strong',
    children: phrasing(content),
  }),
  link: (url: string, ...content: MarkdownInline[]): PhrasingContent => ({
    type: 'link',
    url,
    children: phrasing(content),
  }),
};
