import { SerializeAddon } from '@xterm/addon-serialize';
import headless from '@xterm/headless';
import type { Size } from '../../gate/chat-protocol.ts';

const SCROLLBACK_LINES = 2000;
const CURSOR_MODE = 25;
const HIDE_CURSOR = '\u001b[?25l';

/** What a terminal would show by now, kept in memory for whoever attaches next. */
export class ChatScreen {
  readonly #terminal: headless.Terminal;
  readonly #serializer = new SerializeAddon();
  #isCursorHidden = false;

  /** `onReply` gets a terminal's answers to queries, such as where its cursor is. */
  constructor({ columns, rows }: Size, onReply: (text: string) => void) {
    this.#terminal = new headless.Terminal({
      cols: columns,
      rows,
      scrollback: SCROLLBACK_LINES,
      allowProposedApi: true,
      logLevel: 'off',
    });
    this.#terminal.loadAddon(this.#serializer);
    this.#terminal.onData(onReply);
    // The serializer leaves this one mode out.
    for (const final of ['h', 'l']) {
      this.#terminal.parser.registerCsiHandler({ prefix: '?', final }, (modes) => {
        if (modes.includes(CURSOR_MODE)) this.#isCursorHidden = final === 'l';
        return false;
      });
    }
  }

  /** `then` runs once the text is on the screen, and before any later text is. */
  write(text: string, then: () => void): void {
    this.#terminal.write(text, then);
  }

  resize({ columns, rows }: Size): void {
    this.#terminal.resize(columns, rows);
  }

  /** Output that draws this screen, and its scrollback, on an empty one. */
  redraw(): string {
    return this.#serializer.serialize() + (this.#isCursorHidden ? HIDE_CURSOR : '');
  }

  /** The visible lines, without colour. A line that the terminal wrapped is whole again. */
  text(): string {
    const buffer = this.#terminal.buffer.active;
    let text = '';
    for (let row = buffer.baseY; row < buffer.length; row++) {
      const line = buffer.getLine(row);
      text += `${line?.isWrapped ? '' : '\n'}${line?.translateToString(true) ?? ''}`;
    }
    return text.trim();
  }
}
