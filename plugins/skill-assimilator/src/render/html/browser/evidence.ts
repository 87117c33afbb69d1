import type { EvidenceGroup, EvidenceLine, Quote, Row } from '../page-data.ts';
import { keyOf, linkTo } from './address.ts';
import { commandElement } from './command.ts';
import { element } from './element.ts';
import { tagList } from './legend.ts';
import type { Search } from './search.ts';

/** A row's evidence beside its needs. One group starts open: the one named, else a search's match, else what ranks it. */
export function evidencePanel(row: Row, groupId: string, search: Search): HTMLElement {
  const wanted = groupId || search.matchesIn(row).find(({ group }) => group)?.group;
  const chosen =
    row.evidence.find(({ id }) => id === wanted) ??
    row.evidence.find(({ lines }) =>
      lines.some(([place]) => place === row.attention?.evidence?.[0]),
    ) ??
    row.evidence[0];
  const groups = row.evidence.toSorted(
    (left, right) => Number(right === chosen) - Number(left === chosen),
  );
  const { attention } = row;
  const remarks = [
    ...(attention ? [`Ranked ${attention.rank}: ${attention.reasons.join('; ')}`] : []),
    ...row.remarks,
  ];
  const need = (label: string, values: (string | HTMLElement)[][]): HTMLElement[] => [
    element('dt', {}, label),
    element(
      'dd',
      {},
      values.map((value) => element('code', {}, value)),
    ),
  ];
  const link = linkTo({ open: keyOf(row), evidence: groupId });
  return element(
    'section',
    { class: 'panel', 'aria-label': `Evidence for ${row.name}` },
    element(
      'div',
      {},
      remarks.map((remark) => element('p', { class: 'remark' }, search.marked(remark))),
      groups.map((group) => groupOf(group, group === chosen, search)),
      row.grant && commandElement(row.grant),
    ),
    element(
      'aside',
      {},
      element('a', { href: link }, 'Link to this evidence'),
      tagList(row.tags),
      element(
        'dl',
        { class: 'needs' },
        row.needs.flatMap(([label, values]) =>
          need(
            label,
            values.map((value) => search.marked(value)),
          ),
        ),
        need('Content hash', [[row.hash]]),
      ),
    ),
  );
}

function groupOf(group: EvidenceGroup, isOpen: boolean, search: Search): HTMLElement {
  const { id, title, certainty, count, lines, note } = group;
  const tally = [certainty, `${count} ${count === 1 ? 'line' : 'lines'}`].filter(Boolean);
  const items = lines.map((line) => itemOf(line, search));
  const fold = element(
    'details',
    { class: 'group', ...(certainty !== null && { 'data-risk': id }) },
    element(
      'summary',
      {},
      title,
      count > 0 && element('span', { class: 'amount' }, tally.join(', ')),
    ),
    items.length > 0 && element('ol', {}, items),
    note !== undefined && element('p', {}, note),
  );
  fold.open = isOpen;
  return fold;
}

function itemOf([place, quotes]: EvidenceLine, search: Search): HTMLElement {
  const texts = quotes.flatMap((quote) => quoteOf(quote, search));
  return element('li', {}, element('code', {}, place), element('div', {}, texts));
}

function quoteOf([text, basis, fullText]: Quote, search: Search): HTMLElement[] {
  const quote = element('div');
  const caption = element('small', {}, basis);
  const fill = (shown: string): void => {
    if (shown !== '') quote.replaceChildren(element('pre', {}, search.marked(shown)));
  };
  if (fullText === undefined) {
    fill(text);
    return [quote, caption];
  }
  const toggle = element('button', { type: 'button', class: 'link' });
  const set = (isLong: boolean): void => {
    fill(isLong ? fullText : text);
    toggle.textContent = isLong ? 'Show less' : 'Show the rest';
    toggle.ariaExpanded = String(isLong);
  };
  toggle.addEventListener('click', () => set(toggle.ariaExpanded === 'false'));
  set(search.finds(fullText) && !search.finds(text));
  caption.append(' ', toggle);
  return [quote, caption];
}
