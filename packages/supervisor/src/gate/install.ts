import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Beside `dist/`, from which this code runs. */
const GATE_SOURCE = fileURLToPath(new URL('../gate', import.meta.url));

/** Hermes loads plugins in the order of their folders, and the first veto wins. */
const GATE_FOLDER = '00-ooo-gate';

/** Makes `overlay` a plugins folder with its own copy of the gate, which an upgrade leaves alone. */
export function installGate(overlay: string): void {
  rmSync(overlay, { recursive: true, force: true });
  cpSync(GATE_SOURCE, join(overlay, GATE_FOLDER), { recursive: true });
}
