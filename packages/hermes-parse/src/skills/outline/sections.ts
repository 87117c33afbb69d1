import type { Nodes, RootContent } from 'mdast';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { LIMITS } from '../../limits.ts';

export interface Section {
  /** Empty for the text before the first heading. */
  title: string;
  depth: number;
  line: number;
  parent: Section | undefined;
  children: Section[];
  /** Up to the next heading of any depth. */
  blocks: RootContent[];
}

export interface Document {
  /** In the order written. The first is the text before any heading. */
  sections: Section[];
  truncated: boolean;
}

const LINE_CHARACTERS = 2000;
const MOST_UNDERLINES = 300;
const LINK_BUDGET = 2_000_000;
/** Nested quotes and lists cost remark more than linear time. */
const DEEP_NESTING = /^(?:\s{0,8}(?:>|[-+*]\s|\d{1,9}[.)]\s)){12}|^\s{80}/;

/** @param firstLine The line of its file on which `body` starts. */
export function readSections(body: string, firstLine: number): Document {
  const tame = body
    .slice(0, LIMITS.outlineCharacters)
    .split('\n', LIMITS.outlineLines)
    .map((line) => (DEEP_NESTING.test(line) && line.trim() ? '' : line.slice(0, LINE_CHARACTERS)))
    .join('\n');
  const tree = unified()
    .use(remarkParse)
    .data('micromarkExtensions', [{ disable: { null: slowConstructs(tame) } }])
    // Text pasted from a web page has no-break spaces after its list markers.
    .parse(tame.replaceAll('\u00a0', ' '));
  shiftLines(tree, firstLine - 1);

  let current = newSection('', 0, firstLine, undefined);
  const sections = [current];
  for (const node of tree.children) {
    if (node.type !== 'heading') {
      current.blocks.push(node);
      continue;
    }
    let parent = current;
    while (parent.parent && parent.depth >= node.depth) parent = parent.parent;
    current = newSection(plainText(node), node.depth, lineOf(node), parent);
    parent.children.push(current);
    sections.push(current);
  }
  return { sections, truncated: tame !== body };
}

export function lineOf(node: Nodes): number {
  return node.position?.start.line ?? 1;
}

/** A node and all below it, in the order written. */
export function descendants(node: Nodes): Nodes[] {
  return 'children' in node ? [node, ...node.children.flatMap(descendants)] : [node];
}

/** A section's blocks with those of its subsections. */
export function allBlocks(section: Section): RootContent[] {
  return [...section.blocks, ...section.children.flatMap(allBlocks)];
}

/** Prose on one line, without emphasis marks. Code spans keep their backticks. */
export function plainText(node: Nodes): string {
  return inlineText(node).replace(/\s+/g, ' ').trim();
}

/** Like `plainText`, but line breaks stay. */
export function inlineText(node: Nodes): string {
  if (node.type === 'inlineCode') return `\`${node.value}\``;
  if (node.type === 'text') {
    return node.value.replace(/\*{2,}|(?<![\w*/.])\*(?=\w)|(?<=[\w.!?:)])\*(?=[\s,.;:)]|$)/g, '');
  }
  if (node.type === 'break') return '\n';
  // What looks like a tag in a sentence is usually a `<placeholder>`.
  if (node.type === 'html') return /^<[\w -]+>$/.test(node.value) ? node.value : '';
  return 'children' in node ? node.children.map(inlineText).join('') : '';
}

/**
 * These take quadratic time, and so stay text: emphasis always, links among very many brackets, and
 * very many underlined headings.
 */
function slowConstructs(text: string): string[] {
  const linkWork = text
    .split('\n\n')
    .reduce((sum, block) => sum + block.length * (block.split('[').length - 1), 0);
  const underlines = text.match(/^[ \t>]*(?:=+|-+)[ \t]*$/gm)?.length ?? 0;
  return [
    'attention',
    ...(linkWork > LINK_BUDGET ? ['labelStartLink', 'labelStartImage'] : []),
    ...(underlines > MOST_UNDERLINES ? ['setextUnderline'] : []),
  ];
}

function newSection(title: string, depth: number, line: number, parent?: Section): Section {
  return { title, depth, line, parent, children: [], blocks: [] };
}

function shiftLines(tree: Nodes, by: number): void {
  for (const { position } of descendants(tree)) {
    if (!position) continue;
    position.start = { ...position.start, line: position.start.line + by };
    position.end = { ...position.end, line: position.end.line + by };
  }
}
