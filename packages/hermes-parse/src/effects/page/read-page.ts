import { LIMITS, ourLimit } from '../../limits.ts';
import { type Block, readBlocks } from '../../syntax/markdown/blocks.ts';
import { type Doubt, DOUBTS } from '../scan/doubts.ts';
import type { Site } from '../scan/site.ts';
import { isForeign } from './foreign-wording.ts';
import { forbidsWhatFollows } from './negation.ts';
import { readFence } from './read-fence.ts';
import { readParagraph } from './read-paragraph.ts';
import { noteShownFile } from './shown-file.ts';

const LANGUAGE_SAMPLE = 4000;

/** Reads Markdown that starts on the site's line. `wording` is how far its prose is believed. */
export function readPage(markdown: string, page: Site, wording: Doubt = DOUBTS.wording): void {
  /** The depth of the heading under which everything is forbidden. */
  let forbiddenSection: number | undefined;
  let forbiddenByLeadIn = false;
  let leadIn = '';
  const isBackground = wording.confidence === 'low';
  // A long page holds a few foreign words by chance, and its wording does not count anyway.
  page.scan.foreign = isForeign(isBackground ? markdown.slice(0, LANGUAGE_SAMPLE) : markdown);

  for (const block of readBlocks(markdown)) {
    if (block.kind === 'heading') {
      if (block.depth <= (forbiddenSection ?? Infinity)) {
        forbiddenSection =
          block.depth > 1 && forbidsWhatFollows(block.text) ? block.depth : undefined;
      }
      forbiddenByLeadIn = false;
    } else if (block.kind === 'paragraph' && !block.inList) forbiddenByLeadIn = false;

    const site = page
      .at(page.place.line + block.line - 1, block.text)
      .doubting((forbiddenByLeadIn || forbiddenSection !== undefined) && DOUBTS.forbidden);
    if (block.isTooDeep)
      site.unanalysed(
        `quotes and lists nest deeper than ${ourLimit(LIMITS.markdownDepth, 'levels')}`,
      );
    readBlock(block, site, wording);
    if (block.kind === 'fence' && !isBackground) noteShownFile(block.language, leadIn, site);
    leadIn = block.text;

    if (block.kind === 'fence') forbiddenByLeadIn = false;
    else if (block.kind === 'paragraph' && !block.inList)
      forbiddenByLeadIn = isForbiddingLeadIn(block.text);
  }
}

function readBlock(block: Block, site: Site, wording: Doubt): void {
  switch (block.kind) {
    case 'fence':
      return readFence(block.language, block.text, site.at(site.place.line + 1, block.text));
    case 'indented':
      readFence('', block.text, site);
      return readParagraph(block.text, site, DOUBTS.mentioned);
    default:
      if (!isRepeat(block.text, site, wording)) readParagraph(block.text, site, wording);
  }
}

/** Copied documentation repeats itself, and the same words under the same doubts show nothing new. */
function isRepeat(paragraph: string, { scan, place }: Site, wording: Doubt): boolean {
  if (wording !== DOUBTS.background || place.doubts.length > 0) return false;
  const { paragraphs } = scan.findings;
  return paragraphs.size === paragraphs.add(paragraph).size;
}

function isForbiddingLeadIn(paragraph: string): boolean {
  if (!/(?::\**|\*\*|>)\s?$/.test(paragraph.slice(-4))) return false;
  const lastSentence =
    paragraph
      .slice(-200)
      .split(/[.!?] |\n/)
      .at(-1) ?? '';
  return /(?::\**|\*\*|>)\s?$/.test(lastSentence) && forbidsWhatFollows(lastSentence);
}
