import { matchesOf } from '../../matches.ts';
import { findCodeSpans } from '../../syntax/markdown/code-spans.ts';
import { ACCOUNT_WORDS } from '../rules/prose/index.ts';
import { type Doubt, DOUBTS } from '../scan/doubts.ts';
import type { Site } from '../scan/site.ts';
import { lineFinder } from '../scan/source-map.ts';
import { readEndpoints } from './endpoints.ts';
import { readForeignWording } from './foreign-wording.ts';
import { readHermesEdits } from './hermes-edits.ts';
import { readInlineCode } from './inline-code.ts';
import { noteNamedSecrets } from './named-secrets.ts';
import { isForbidden } from './negation.ts';
import { readPhrases } from './phrases.ts';
import { readToolNames } from './tool-names.ts';
import { readWording, type Sentence } from './wording.ts';

const SENTENCE_END = /[.!?;][*_)]{0,3}\s|[。；]|\n(?=\|)|$/g;
const NEEDS_NONE =
  /(?:\b(?:no|not|without|zero)|n't) (?:[\w,]+ ){0,3}$|(?:无需|不需要|без ).{0,8}$/i;

/** Reads prose a sentence at a time: its wording, its inline code and the names in it. */
export function readParagraph(text: string, paragraph: Site, wording: Doubt): void {
  const spans = findCodeSpans(text);
  const lineAt = lineFinder(text, paragraph.place.line);
  const prose = paragraph.within('prose');
  let start = 0;
  let next = 0;
  for (const boundary of matchesOf(SENTENCE_END, text)) {
    const first = next;
    let last = next;
    while ((spans[last]?.start ?? Infinity) < boundary.index) last += 1;
    if ((spans[last - 1]?.end ?? 0) > boundary.index) continue;
    next = last;

    const offset = start;
    start = boundary.index + boundary[0].length;
    const words = text.slice(offset, start);
    const sentence: Sentence = {
      text: words,
      scan: prose.scan,
      siteOf: (from, to) =>
        prose
          .at(lineAt(offset + from), from < 100 ? words : words.slice(from - 40))
          .doubting(isForbidden(words, from, to) && DOUBTS.forbidden),
    };
    for (const span of spans.slice(first, last)) {
      readInlineCode(
        { code: span.code, start: span.start - offset, end: span.end - offset },
        sentence,
      );
    }
    readToolNames(sentence);
    readEndpoints(sentence);
    readWording(sentence, wording);
    if (wording.confidence !== 'low') {
      readPhrases(sentence, wording);
      readHermesEdits(sentence, wording);
    }
    if (prose.scan.foreign) readForeignWording(sentence, wording);
  }
  noteNamedSecrets(text, prose);
  if (wording.confidence !== 'low') noteAccounts(text, prose);
}

function noteAccounts(text: string, site: Site): void {
  for (const { 1: signedIn, index } of matchesOf(ACCOUNT_WORDS, text)) {
    if (NEEDS_NONE.test(text.slice(Math.max(0, index - 40), index))) continue;
    site.showsCredentials(signedIn === undefined ? 'talk-of-keys' : 'credentials');
  }
}
