type Child = Node | string | false;

/** The only way in which the page makes elements. A string child is always a text node. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Readonly<Record<string, string>> = {},
  ...children: (Child | readonly Child[])[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  for (const child of children.flat()) if (child) made.append(child);
  return made;
}

export function amount(value: number): HTMLElement {
  return element('span', { class: 'amount' }, value.toLocaleString('en'));
}
