import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { analyseJob, type Job } from './analyse-job.ts';

/** With fewer, the scan is over before V8 optimises anything. */
const SKILLS_WORTH_TUNING = 10;
/** A thread must warm up its own copy of the engine, which fewer skills do not repay. */
const SKILLS_WORTH_A_WORKER = 250;
/** Each has a heap of its own. */
const MOST_WORKERS = 2;
/** Enough that a worker stays busy while this thread is at a long skill. */
const QUEUE_LENGTH = 6;

interface Task {
  job: Job;
  done: (text: string) => void;
}

/** Analyses skills on this thread and, where many are to come, on others too. */
export class Analysts {
  readonly #queues = new Map<Worker, Task[]>();
  /** What a worker had before it when it failed. */
  readonly #returned: Task[] = [];
  #started = 0;
  #isTuned = false;
  #onChange: (() => void) | undefined;

  /** @param toCome About how many more will be asked for. */
  analyse(job: Job, toCome: number, done: Task['done']): void {
    if (toCome >= SKILLS_WORTH_TUNING && !this.#isTuned) this.#tune();
    const worth = Math.min(Math.floor(toCome / SKILLS_WORTH_A_WORKER), MOST_WORKERS);
    if (worth > this.#started && this.#started < availableParallelism() - 1) this.#start();

    const [worker, queue] = [...this.#queues].find(([, { length }]) => length < QUEUE_LENGTH) ?? [];
    if (!worker || !queue) return done(analyseJob(job));
    queue.push({ job, done });
    worker.postMessage(job, []);
  }

  /** Returns once every `done` has been called. */
  async finish(): Promise<void> {
    while ([...this.#queues.values()].some(({ length }) => length > 0))
      await new Promise<void>((resolve) => (this.#onChange = resolve));
    for (const { job, done } of this.#returned.splice(0)) done(analyseJob(job));
  }

  async close(): Promise<void> {
    await Promise.all([...this.#queues.keys()].map((worker) => worker.terminate()));
  }

  /** A scan is too short for V8's inlining to pay: without it, a large one takes a third less processor time. */
  #tune(): void {
    this.#isTuned = true;
    setFlagsFromString('--no-turbo-inlining');
  }

  #start(): void {
    this.#started++;
    const queue: Task[] = [];
    const worker = new Worker(new URL('analyst.js', import.meta.url), { execArgv: [] })
      .on('message', (text: string) => {
        queue.shift()?.done(text);
        this.#onChange?.();
      })
      // A fault that is the skill's shows when this thread tries it.
      .on('error', () => undefined)
      .on('exit', () => {
        this.#queues.delete(worker);
        this.#returned.push(...queue);
        this.#onChange?.();
      });
    this.#queues.set(worker, queue);
  }
}
