import { Containers, indentOf, isBlank, startsWithLetter, THEMATIC_BREAK } from './containers.ts';

interface Located {
  /** Counted from 1. For a fence, the line that opens it. */
  line: number;
  text: string;
  /** Its further quotes and lists were read as text, so a fence in them is not seen. */
  isTooDeep?: true;
}

export type Block =
  | (Located & { kind: 'heading'; depth: number })
  | (Located & { kind: 'paragraph'; inList: boolean })
  | (Located & { kind: 'fence'; language: string })
  | (Located & { kind: 'indented' });

const FENCE_OPENING = /^( {0,3})(?:(`{3,})([^`]*)|(~{3,})(.*))$/s;
const FENCE_CLOSING = /^ {0,3}(`{3,}|~{3,})[ \t]*$/;
const HEADING = /^ {0,3}(#{1,6})(?:[ \t](.*))?$/s;
const UNDERLINE = /^ {0,3}(?:=+|-+)[ \t]*$/;

/**
 * Splits Markdown into CommonMark's leaf blocks in one pass over its lines. HTML is read as plain
 * text, because an agent sees a fence inside `<details>` or a comment like any other.
 */
export function readBlocks(markdown: string): Block[] {
  const reader = new BlockReader();
  const lines = markdown.split('\n');
  if (lines.at(-1) === '') lines.pop();
  lines.forEach((text, index) => reader.read(text, index + 1));
  return reader.blocks;
}

class BlockReader {
  readonly blocks: Block[] = [];
  private readonly containers = new Containers();
  /** The block that the next line may continue. */
  private open: Block | undefined;
  private fence = { marker: '', indent: 0, empty: true };

  read(source: string, line: number): void {
    const { containers, open } = this;
    const continued = containers.continue(source);
    if (open?.kind === 'fence' && containers.allContinued) return this.extendFence(open, continued);

    const inParagraph = open?.kind === 'paragraph';
    if (inParagraph && containers.allContinued && UNDERLINE.test(continued)) {
      const depth = continued.includes('=') ? 1 : 2;
      this.blocks.splice(-1, 1, { kind: 'heading', depth, line: open.line, text: open.text });
      this.open = undefined;
      return;
    }
    const { text, opened, isTooDeep } = containers.open(continued, inParagraph);
    const block = this.startBlock(text, line);
    // A row of arrows is only an ornament.
    if (block && isTooDeep && /[\w`~]/.test(text)) block.isTooDeep = true;
    if (
      inParagraph &&
      !opened &&
      !isTooDeep &&
      (block?.kind === 'paragraph' || block?.kind === 'indented')
    ) {
      open.text += `\n${text.trimStart()}`;
      return;
    }
    const sameContainer = containers.allContinued && !opened;
    containers.closeTheRest();
    if (sameContainer && open?.kind === 'indented' && block?.kind === 'indented') {
      open.text += `\n${block.text}`;
      return;
    }
    if (block?.kind === 'paragraph') block.inList = containers.inList;
    if (block) this.blocks.push(block);
    this.open = block;
  }

  private startBlock(text: string, line: number): Block | undefined {
    if (isBlank(text)) return undefined;
    if (indentOf(text) >= 4) return { kind: 'indented', line, text: text.slice(4) };
    if (startsWithLetter(text)) return { kind: 'paragraph', line, text, inList: false };
    if (THEMATIC_BREAK.test(text)) return undefined;
    const heading = HEADING.exec(text);
    if (heading) {
      return { kind: 'heading', depth: heading[1]?.length ?? 1, line, text: heading[2] ?? '' };
    }
    const fence = FENCE_OPENING.exec(text);
    if (!fence) return { kind: 'paragraph', line, text: text.trimStart(), inList: false };
    this.fence = { marker: fence[2] ?? fence[4] ?? '', indent: fence[1]?.length ?? 0, empty: true };
    const language = /\S+/.exec(fence[3] ?? fence[5] ?? '')?.[0] ?? '';
    return { kind: 'fence', line, language, text: '' };
  }

  private extendFence(block: Block, text: string): void {
    const { marker } = this.fence;
    if (text[indentOf(text)] === marker[0] && FENCE_CLOSING.exec(text)?.[1]?.startsWith(marker)) {
      this.open = undefined;
      return;
    }
    const content = text.slice(Math.min(this.fence.indent, indentOf(text)));
    block.text += this.fence.empty ? content : `\n${content}`;
    this.fence.empty = false;
  }
}
