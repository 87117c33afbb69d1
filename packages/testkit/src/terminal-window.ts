import { setTimeout as sleep } from 'node:timers/promises';
import headless from '@xterm/headless';
import { type IPty, spawn } from 'node-pty';

const PATIENCE_MILLISECONDS = 120_000;

export const KEYS = {
  enter: '\r',
  interrupt: '\u0003',
  clearLine: '\u0015',
  redraw: '\u000c',
  detach: '\u001d',
};

/** A program in a real pseudo-terminal, with an emulator in the place of the window. */
export class TerminalWindow {
  readonly emulator = new headless.Terminal({
    cols: 120,
    rows: 40,
    scrollback: 5000,
    allowProposedApi: true,
  });
  readonly exited: Promise<number>;
  readonly pty: IPty;
  #isOpen = true;

  constructor(
    program: string,
    args: readonly string[],
    options: { cwd: string; env: NodeJS.ProcessEnv },
  ) {
    const { cols, rows } = this.emulator;
    const { COLUMNS: _fixed, ...env } = options.env;
    this.pty = spawn(program, [...args], {
      cwd: options.cwd,
      env,
      cols,
      rows,
      name: 'xterm-256color',
    });
    this.pty.onData((text) => this.emulator.write(text));
    this.emulator.onData((reply) => this.type(reply));
    this.exited = new Promise((resolve) => {
      this.pty.onExit(({ exitCode }) => {
        this.#isOpen = false;
        this.emulator.write('', () => resolve(exitCode));
      });
    });
  }

  /** All that it shows, scrollback included. A line that the window wrapped is whole again. */
  get text(): string {
    const buffer = this.emulator.buffer.active;
    return Array.from({ length: buffer.length }, (_, row) => buffer.getLine(row))
      .map((line) => `${line?.isWrapped ? '' : '\n'}${line?.translateToString(true)}`)
      .join('')
      .trim();
  }

  type(text: string): void {
    if (this.#isOpen) this.pty.write(text);
  }

  /** Hermes takes an Enter that follows text at once for part of a paste. */
  async submit(): Promise<void> {
    await sleep(300);
    this.type(KEYS.enter);
  }

  resize(columns: number, rows: number): void {
    this.emulator.resize(columns, rows);
    this.pty.resize(columns, rows);
  }

  async shows(expected: string | RegExp): Promise<void> {
    const deadline = performance.now() + PATIENCE_MILLISECONDS;
    const isShown = (): boolean =>
      typeof expected === 'string' ? this.text.includes(expected) : expected.test(this.text);
    while (!isShown()) {
      if (!this.#isOpen) await this.exited;
      if ((!this.#isOpen || performance.now() > deadline) && !isShown()) {
        throw new Error(`The terminal never showed ${expected}:\n${this.text.slice(-6000)}`);
      }
      await sleep(50);
    }
  }

  /** As closing the window would: the terminal hangs up. */
  async close(): Promise<void> {
    if (this.#isOpen) (this.pty as IPty & { destroy(): void }).destroy();
    await this.exited;
  }
}
