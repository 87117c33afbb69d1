type Child = Node | string | false | null | undefined;

const LONG_RUN = /\S{18,}/g;
const AFTER_A_SEPARATOR = /[/_.,:=&?|(]+(?=\w)/g;

/** The only way in which the page makes elements. A string child is always text. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Readonly<Record<string, string>> = {},
  ...children: (Child | readonly Child[])[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  for (const child of children.flat()) {
    if (typeof child === 'string') appendText(made, child);
    else if (child) made.append(child);
  }
  return made;
}

export function amount(value: number): HTMLElement {
  return element('span', { class: 'amount' }, value.toLocaleString('en'));
}

/** A path or an address may wrap between its parts, so that no word of it has to be broken. */
function appendText(parent: HTMLElement, text: string): void {
  let from = 0;
  for (const run of text.matchAll(LONG_RUN)) {
    for (const separator of run[0].matchAll(AFTER_A_SEPARATOR)) {
      const to = run.index + separator.index + separator[0].length;
      parent.append(text.slice(from, to), document.createElement('wbr'));
      from = to;
    }
  }
  if (from < text.length) parent.append(text.slice(from));
}
