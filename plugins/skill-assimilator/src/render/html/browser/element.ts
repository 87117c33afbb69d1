type Child = Node | string | false | null | undefined;

const LONG_RUN = /\S{18,}/g;
const PART = /[^/,=&?|(]+[/,=&?|(]*/g;
/** A shorter part stays whole: a host that wraps at a dot can pass for another. */
const LONG_PART = 28;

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
    for (const { 0: part, index } of run[0].matchAll(PART)) {
      let to = run.index + index;
      for (const piece of part.length < LONG_PART ? [part] : part.split(/(?<=[_.:])(?=\w)/)) {
        if (to > run.index) {
          parent.append(text.slice(from, to), document.createElement('wbr'));
          from = to;
        }
        to += piece.length;
      }
    }
  }
  if (from < text.length) parent.append(text.slice(from));
}
