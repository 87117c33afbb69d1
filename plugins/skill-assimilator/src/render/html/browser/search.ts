import type { RiskColumn, Row } from '../page-data.ts';
import { element } from './element.ts';

const CHARACTERS_BEFORE = 30;
const CHARACTERS_AFTER = 60;

/** A text that the page shows of a row, and where. */
export interface Field {
  label: string;
  text: string;
  /** The id of its group of evidence. */
  group?: string;
}

const fieldsByRow = new WeakMap<Row, { fields: Field[]; all: string }>();

/** The words in the search box. A row must show every one somewhere. */
export class Search {
  readonly #words: RegExp[];
  readonly #any: RegExp | undefined;
  readonly #classes: readonly RiskColumn[];

  constructor(query: string, classes: readonly RiskColumn[]) {
    const patterns = (query.match(/\S+/g) ?? [])
      // A variable is listed by its bare name.
      .map((word) => word.replace(/^\$\{?(\w+)\}?$/, '$1'))
      .map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
    this.#words = patterns.map((pattern) => new RegExp(pattern, 'i'));
    this.#any = patterns.length > 0 ? new RegExp(`(${patterns.join('|')})`, 'i') : undefined;
    this.#classes = classes;
  }

  admits(row: Row): boolean {
    return this.#words.every((word) => word.test(this.#read(row).all));
  }

  finds(text: string): boolean {
    return this.#any?.test(text) ?? false;
  }

  /** Where each word first stands in a row. */
  matchesIn(row: Row): Field[] {
    const matches = new Map<Field, Field>();
    for (const word of this.#words) {
      const field = this.#read(row).fields.find(({ text }) => word.test(text));
      if (field && !matches.has(field))
        matches.set(field, { ...field, text: excerpt(field.text, field.text.search(word)) });
    }
    return [...matches.values()];
  }

  marked(text: string): (HTMLElement | string)[] {
    const parts = this.#any ? text.split(this.#any) : [text];
    return parts.map((part, index) => (index % 2 === 1 ? element('mark', {}, part) : part));
  }

  #read(row: Row): { fields: Field[]; all: string } {
    let read = fieldsByRow.get(row);
    if (!read) {
      const fields = fieldsOf(row, this.#classes);
      fieldsByRow.set(row, (read = { fields, all: fields.map(({ text }) => text).join('\n') }));
    }
    return read;
  }
}

/** All that the list and the panel show, but for the hash. */
function fieldsOf(row: Row, classes: readonly RiskColumn[]): Field[] {
  const labelled = (label: string, texts: readonly string[]): Field[] =>
    texts.map((text) => ({ label, text }));
  const tags = row.tags.map(({ text }) => text);
  return [
    ...labelled('Name', [row.name, row.id]),
    ...labelled('Description', [row.description]),
    ...labelled('Tag', tags),
    ...row.needs.flatMap(([label, values]) => labelled(label, values)),
    ...labelled('Hosts', row.hosts === null ? [] : [row.hosts]),
    ...labelled('Reason', row.attention?.reasons ?? []),
    ...labelled('Note', row.remarks),
    ...row.evidence.flatMap(({ id: group, lines }) =>
      lines.flatMap(([place, quotes]) =>
        quotes.map(([text, , fullText = text]) => ({ label: place, text: fullText, group })),
      ),
    ),
    ...row.evidence.flatMap(({ id: group, title, lines }) => {
      const column = classes.find(({ id }) => id === group);
      const bases = lines.flatMap(([, quotes]) => quotes.map(([, basis]) => basis));
      return [
        { label: 'Verdict', text: column ? `${column.short}: ${title}` : title, group },
        ...lines.map(([text]) => ({ label: 'Place', text, group })),
        ...[...new Set(bases)].map((text) => ({ label: 'Rule', text, group })),
      ];
    }),
  ];
}

/** The whole words around a place in a text. */
function excerpt(text: string, at: number): string {
  const start = Math.max(at - CHARACTERS_BEFORE, 0);
  const [before, after] = [text.slice(start, at), text.slice(at, at + CHARACTERS_AFTER)];
  const isCut = at + CHARACTERS_AFTER < text.length;
  return (
    (start > 0 ? `…${before.replace(/^\S*\s/, '')}` : before) +
    (isCut ? `${after.replace(/\s\S*$/, '')}…` : after)
  );
}
