import type { Command } from '../page-data.ts';
import { element } from './element.ts';

/** A command for the reader's terminal, with a button that copies it. */
export function commandElement({ purpose, line, note }: Command): HTMLElement {
  // A flag is never split at its hyphens.
  const words = line
    .split(' ')
    .flatMap((word, index) => [index > 0 && ' ', element('span', {}, word)]);
  const text = element('code', {}, words);
  const button = element('button', { type: 'button', 'aria-live': 'polite' }, 'Copy');
  const copy = async (): Promise<void> => {
    getSelection()?.selectAllChildren(text);
    try {
      await navigator.clipboard.writeText(line);
      button.textContent = 'Copied';
    } catch {
      // A page that is served without HTTPS has no clipboard.
      button.textContent = 'Selected';
    }
  };
  button.addEventListener('click', () => void copy());
  return element(
    'div',
    { class: 'command' },
    element('p', {}, purpose),
    element('div', {}, text, button),
    note ? element('p', {}, note) : null,
  );
}
