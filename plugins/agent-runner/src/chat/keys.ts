import { DETACH_KEY, spellingsOf } from '@ouroboros-hermes/supervisor/gate/chat-keys';

/** Ctrl-Z too: no shell is behind Hermes's terminal to bring it back from a suspension. */
const DETACH_KEYS = [DETACH_KEY, 'z'].flatMap(spellingsOf);
const PASTE_START = '\u001b[200~';
const PASTE_END = '\u001b[201~';

/** Finds the detach key in what is typed, but not in what is pasted. */
export class KeyReader {
  #recent = '';
  #isPasting = false;

  /** `typed` is what came before the key, and belongs to Hermes. */
  read(text: string): { typed: string; detaches: boolean } {
    for (let index = 0; index < text.length; index++) {
      const key = text.charAt(index);
      if (!this.#isPasting && DETACH_KEYS.some((each) => text.startsWith(each, index))) {
        return { typed: text.slice(0, index), detaches: true };
      }
      this.#recent = (this.#recent + key).slice(-PASTE_START.length);
      if (this.#recent === PASTE_START) this.#isPasting = true;
      if (this.#recent === PASTE_END) this.#isPasting = false;
    }
    return { typed: text, detaches: false };
  }
}
