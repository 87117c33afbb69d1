// Usage: npm run fuzz -- [SECONDS] [SEED] [READER...]
import fc from 'fast-check';
import { type Reader, READERS, textFor } from './readers.ts';

const SHORT = 25_000;
const GROWTH = 4;
/** Four times the text takes 4 times as long in linear time, and 16 times in quadratic time. */
const SUSPECT_GROWTH = 9;
/** Below this, a time is mostly noise. */
const NOTICEABLE_MS = 40;
const MIXES_PER_ROUND = 30;

const [seconds = '60', firstSeed = '1', ...names] = process.argv.slice(2);
const readers = Object.entries<Reader>(READERS).filter(
  ([name]) => names.length === 0 || names.includes(name),
);

function processorMs(work: () => unknown): number {
  const start = process.cpuUsage();
  work();
  return process.cpuUsage(start).user / 1000;
}

/** Repeats `unit`, and later `closing`, between `opening` and `ending`. */
function stretch([opening, unit = '', closing = '', ending]: string[], length: number): string {
  const times = Math.ceil(length / (unit.length + closing.length || 1));
  return `${opening}${unit.repeat(times)}${closing.repeat(times)}${ending}`;
}

function growsTooFast(reader: Reader, shape: string[]): boolean {
  const timeAt = (length: number): number => processorMs(() => reader.read(stretch(shape, length)));
  if (timeAt(SHORT) < NOTICEABLE_MS) return false;
  // Garbage collection and compiling disturb a measurement, so it must hold every time.
  return [1, 2].every(() => {
    const short = Math.max(timeAt(SHORT), NOTICEABLE_MS / 2);
    return timeAt(SHORT * GROWTH) / short > SUSPECT_GROWTH;
  });
}

let inputs = 0;
let faults = 0;

function check(name: string, seed: number, input: unknown, isTooSlow: () => boolean): void {
  inputs += 1;
  let fault: string | undefined;
  try {
    if (isTooSlow()) fault = 'more than linear time';
  } catch (error) {
    fault = String(error);
  }
  if (fault === undefined) return;
  faults += 1;
  process.stdout.write(`${name}, seed ${seed}: ${fault}: ${JSON.stringify(input)}\n`);
}

if (readers.length === 0) throw new Error(`Choose from: ${Object.keys(READERS).join(', ')}`);
const deadline = Date.now() + Number(seconds) * 1000;
let seed = Number(firstSeed);
for (; Date.now() < deadline; seed += 1) {
  for (const [name, reader] of readers) {
    for (const text of fc.sample(textFor(reader, 80), { seed, numRuns: MIXES_PER_ROUND })) {
      check(name, seed, text, () => {
        reader.read(text);
        return false;
      });
    }
    const shapes = fc.tuple(...[2, 3, 1, 1].map((most) => textFor(reader, most)));
    for (const shape of fc.sample(shapes, { seed, numRuns: 3, unbiased: true })) {
      check(name, seed, shape, () => growsTooFast(reader, shape));
    }
  }
}
process.stdout.write(`Seeds ${firstSeed} to ${seed - 1}: ${inputs} inputs, ${faults} faults.\n`);
process.exitCode = faults > 0 ? 1 : 0;
