import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import type { Terminal } from '@ouroboros-hermes/core/terminal/terminal';
import type { Size } from '@ouroboros-hermes/supervisor/gate/chat-protocol';

const CSI = '\u001b[';

/** Undoes whatever Hermes, or an editor that it started, may have switched on. */
const ORDINARY_MODES = [
  '?1047l', // the alternate screen
  '?1000;1002;1003;1006l', // the mouse
  '?1004l', // focus events
  '?2004l', // bracketed paste
  '?1l', // application keys
  '<u', // kitty's keys
  '>4m', // xterm's modified keys
  '?7h', // line wrapping
  '?25h', // the cursor
  '0 q', // its shape
  '0m', // colours
].map((mode) => CSI + mode);
const RESET = `${ORDINARY_MODES.join('')}\r\n${CSI}J`;

/** Waits for our end of its input to close, which happens even if we are killed outright. */
const GUARD = 'read _; printf %s "$2" >/dev/tty; stty "$1" <&3';

/** The user's own terminal, for as long as it shows a chat. */
export class UserTerminal {
  #guard: ChildProcess | undefined;

  constructor(private readonly output: Terminal) {}

  /** Asked anew each time: under the host, no stream of ours follows the window's size. */
  size(): Size {
    const [rows, columns] = stty('size').split(' ').map(Number);
    return { columns: columns || 80, rows: rows || 24 };
  }

  take(onInput: (text: string) => void): void {
    // The window may be closed at any moment.
    for (const stream of [process.stdin, process.stderr]) stream.on('error', () => undefined);
    this.#guard = spawn('/bin/sh', ['-c', GUARD, 'guard', stty('-g').trim(), RESET], {
      stdio: ['pipe', 'ignore', 'ignore', 0],
    });
    process.stdin.setRawMode(true).setEncoding('utf8').on('data', onInput);
    // Node's raw mode still rewrites line feeds, which Hermes's terminal has done already.
    stty('-opost');
  }

  write(text: string): void {
    this.output.write(text);
  }

  /** Scrolls what is on the screen away, draws `screen`, and lays `notice` over its first line. */
  redraw(screen: string, notice: string): void {
    const { columns, rows } = this.size();
    const banner = `\u001b7${CSI}H${CSI}0;7m${notice.slice(0, columns)}${CSI}0m${CSI}K\u001b8`;
    this.write(`${'\n'.repeat(rows)}${CSI}H${screen}${notice && banner}`);
  }

  release(): void {
    this.#guard?.kill('SIGKILL');
    this.write(RESET);
    process.stdin.setRawMode(false).removeAllListeners('data').pause();
  }
}

function stty(setting: string): string {
  return spawnSync('stty', [setting], { stdio: [0, 'pipe', 'ignore'] }).stdout?.toString() ?? '';
}
