import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { analyseJob, type Job } from './analyse-job.ts';

/** A worker must warm up its own copy of the engine, which fewer skills do not repay. */
const SKILLS_WORTH_A_WORKER = 120;
/** V8's flags, each with the number of skills from which it pays. */
const TUNING = new Map([
  // A scan is too short for inlining to pay: without it, a large one takes a third less processor time.
  ['--no-turbo-inlining', 10],
  // Otherwise the heap grows to four times what is alive in it.
  ['--heap-growing-percent=30', 250],
]);
// Node 20 optimises so eagerly that its compiler takes the worker's core. Later ones lack the flag.
if (process.version.startsWith('v20.')) TUNING.set('--interrupt-budget=1000000', 10);
/** A skill that needs more ends the worker, and is analysed on this thread. */
const WORKER_HEAP = { maxYoungGenerationSizeMb: 12, maxOldGenerationSizeMb: 128 };
/** Enough that the worker stays busy while this thread is at a long skill. */
const QUEUE_LENGTH = 6;

interface Task {
  job: Job;
  done: (text: string) => void;
}

/** Analyses skills on this thread and, where many are to come, on a second. A third would cost too much memory. */
export class Analysts {
  readonly #flagsToSet = new Map(TUNING);
  readonly #queue: Task[] = [];
  #worker: Worker | undefined;
  #isWorking = false;
  #onChange: (() => void) | undefined;

  /** @param toCome About how many more will be asked for. */
  analyse(job: Job, toCome: number, done: Task['done']): void {
    for (const [flag, skills] of this.#flagsToSet)
      if (toCome >= skills && this.#flagsToSet.delete(flag)) setFlagsFromString(flag);
    if (toCome >= SKILLS_WORTH_A_WORKER && availableParallelism() > 1)
      this.#worker ??= this.#start();
    if (!this.#isWorking || this.#queue.length >= QUEUE_LENGTH) return done(analyseJob(job));
    this.#queue.push({ job, done });
    this.#worker?.postMessage(job, []);
  }

  /** Returns once every `done` has been called. */
  async finish(): Promise<void> {
    while (this.#isWorking && this.#queue.length > 0)
      await new Promise<void>((resolve) => (this.#onChange = resolve));
    for (const { job, done } of this.#queue.splice(0)) done(analyseJob(job));
  }

  async close(): Promise<void> {
    await this.#worker?.terminate();
  }

  #start(): Worker {
    this.#isWorking = true;
    const entry = new URL('analyst.js', import.meta.url);
    return (
      new Worker(entry, { execArgv: [], resourceLimits: WORKER_HEAP })
        .on('message', (text: string) => {
          this.#queue.shift()?.done(text);
          this.#onChange?.();
        })
        // A fault that is the skill's shows when this thread tries it.
        .on('error', () => undefined)
        .on('exit', () => {
          this.#isWorking = false;
          this.#onChange?.();
        })
    );
  }
}
