import { matchesOf } from '../../matches.ts';
import { isUrl, judgeRequest } from '../judge/requests.ts';
import { DOUBTS } from '../scan/doubts.ts';
import type { Sentence } from './wording.ts';

const ENDPOINT =
  /\b(GET|POST|PUT|PATCH|DELETE|Base URL)[*`:| ]{1,12}(\/[\w{:][^\s`|]*|https?:[^\s`|]+)/g;

/** Requests written as `POST /v1/items`. A bare path may be an API that is only being designed. */
export function readEndpoints(sentence: Sentence): void {
  if (!sentence.text.includes('/')) return;
  for (const { 0: written, 1: word = '', 2: url = '', index } of matchesOf(
    ENDPOINT,
    sentence.text,
  )) {
    const site = sentence.siteOf(index, index + written.length);
    judgeRequest(
      { method: word === 'Base URL' ? 'GET' : word, url },
      site.at(site.place.line, written).doubting(isUrl(url) ? DOUBTS.wording : DOUBTS.anonymous),
    );
  }
}
