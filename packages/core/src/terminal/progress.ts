import type { Mask } from '../text/mask.ts';
import { renderView } from './render-view.ts';
import type { Terminal } from './terminal.ts';
import { view } from './view.ts';

const QUIET_START_MS = 250;
const REDRAW_MS = 80;
const ERASE_LINE = '\r\u001b[2K';

/** One status line, redrawn in place. Quick commands and pipes never see it. */
export class Progress {
  private nextDraw = performance.now() + QUIET_START_MS;
  private drawn = false;

  constructor(
    private readonly terminal: Terminal | undefined,
    private readonly mask: Mask,
  ) {}

  update(text: string): void {
    if (!this.terminal || performance.now() < this.nextDraw) return;
    this.nextDraw = performance.now() + REDRAW_MS;
    this.drawn = true;
    const screen = { columns: this.terminal.columns - 1, colour: false, mask: this.mask };
    this.terminal.write(ERASE_LINE + renderView([view.table([[text]])], screen).trimEnd());
  }

  clear(): void {
    if (this.drawn) this.terminal?.write(ERASE_LINE);
    this.drawn = false;
  }
}
