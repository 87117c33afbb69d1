import type { EvidenceGroup, EvidenceLine, Row } from '../page-data.ts';
import { amount, element } from './element.ts';

/** A row's evidence beside its needs. Only `riskClass` starts open; without one, the first group does. */
export function evidencePanel(row: Row, riskClass: string | undefined): HTMLElement {
  const chosen = row.evidence.find((group) => group.riskClass === riskClass) ?? row.evidence[0];
  const groups = row.evidence.toSorted(
    (left, right) => Number(right === chosen) - Number(left === chosen),
  );
  const needs = row.needs.flatMap(([label, values]) => [
    element('dt', {}, label),
    element(
      'dd',
      {},
      values.map((value) => element('code', {}, value)),
    ),
  ]);
  return element(
    'section',
    { class: 'panel', 'aria-label': `Evidence for ${row.name}` },
    element(
      'div',
      {},
      row.remarks.map((remark) => element('p', { class: 'remark' }, remark)),
      groups.map((group) => groupOf(group, group === chosen)),
    ),
    element('dl', { class: 'needs' }, needs),
  );
}

function groupOf({ riskClass, title, lines }: EvidenceGroup, isOpen: boolean): HTMLElement {
  const body =
    lines.length > 0
      ? element('ol', {}, lines.map(lineOf))
      : element(
          'p',
          {},
          'Nothing in its files was read as a command, a write or a use of the network.',
        );
  const group = element(
    'details',
    riskClass === null ? {} : { 'data-risk': riskClass },
    element('summary', {}, title, lines.length > 0 && amount(lines.length)),
    body,
  );
  group.open = isOpen;
  return group;
}

function lineOf([place, rule, text, caveat]: EvidenceLine): HTMLElement {
  const basis = [rule, caveat].filter(Boolean).join(' · ');
  return element(
    'li',
    {},
    element('code', {}, place),
    element('div', {}, text !== '' && element('pre', {}, text), element('small', {}, basis)),
  );
}
