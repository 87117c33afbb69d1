import type { Row, Tag } from '../page-data.ts';
import { element } from './element.ts';
import { tagElement } from './line.ts';

const MARKS: [term: string, meaning: string][] = [
  ['does', 'The evidence is firm, such as a command or code that does it.'],
  ['may', 'The evidence is thin, such as a name or a wording. Read it, and judge.'],
  [
    'A number',
    'The distinct lines behind a verdict. What a file repeats word for word counts once.',
  ],
  ['Hosts', 'Those that are written out. A program, or the agent, may contact others.'],
];

/** Explains the marks, and each tag that the page uses. */
export function legendElement(rows: readonly Row[]): HTMLElement {
  const tags = new Map(rows.flatMap((row) => row.tags).map((tag) => [tag.text, tag]));
  return element(
    'details',
    { class: 'legend' },
    element('summary', {}, 'What the marks and tags mean'),
    element(
      'ul',
      { class: 'meanings' },
      MARKS.map(([term, meaning]) => element('li', {}, element('strong', {}, term), ' ', meaning)),
    ),
    tagList([...tags.values()].sort((left, right) => left.text.localeCompare(right.text))),
  );
}

export function tagList(tags: readonly Tag[]): HTMLElement {
  const items = tags.map((tag) => element('li', {}, tagElement(tag), ' ', tag.meaning));
  return element('ul', { class: 'meanings' }, items);
}
