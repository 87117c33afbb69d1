import { spawnSync } from 'node:child_process';
import type { RunOptions } from '../process.ts';

export interface Subject extends RunOptions {
  program: string;
  args: readonly string[];
  /** Runs before each round, off the clock. */
  prepare?: () => void;
}

export interface Sample {
  seconds: number;
  /** Known for Node programs only. */
  peakMegabytes: number | undefined;
}

// Node reports its own peak on descriptor 3 as it exits, so no other tool is needed.
const REPORT_PEAK = `data:text/javascript,import{writeSync}from'node:fs';process.on('exit',()=>writeSync(3,String(process.resourceUsage().maxRSS)))`;

export function nodeSubject(
  args: readonly string[],
  options: Omit<Subject, 'program' | 'args'> = {},
): Subject {
  return { program: process.execPath, args, ...options };
}

export const NODE_START_UP = nodeSubject(['--eval', '']);

/** Times whole processes in turns, so that a busy machine slows them alike, and gives each one's median. */
export function measure<Name extends string>(
  subjects: Record<Name, Subject>,
  rounds = 5,
): Record<Name, Sample> {
  const entries = Object.entries<Subject>(subjects).map(([name, subject]) => ({
    name,
    subject,
    // This run also warms the file cache.
    peakMegabytes: subject.program === process.execPath ? peakOf(subject) : undefined,
    times: [] as number[],
  }));
  for (let round = 0; round < rounds; round += 1) {
    for (const { subject, times } of entries) times.push(runOnce(subject).seconds);
  }
  const samples = entries.map(({ name, times, peakMegabytes }) => [
    name,
    { seconds: median(times), peakMegabytes },
  ]);
  return Object.fromEntries(samples) as Record<Name, Sample>;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

function peakOf(subject: Subject): number {
  return (
    Number(runOnce({ ...subject, args: ['--import', REPORT_PEAK, ...subject.args] }).report) / 1024
  );
}

function runOnce({ program, args, cwd, env, input, prepare }: Subject): {
  seconds: number;
  report: string;
} {
  prepare?.();
  const start = performance.now();
  const result = spawnSync(program, args, {
    cwd,
    env,
    input,
    stdio: ['pipe', 'ignore', 'pipe', 'pipe'],
  });
  const seconds = (performance.now() - start) / 1000;
  if (result.status !== 0)
    throw new Error(
      `${program} ${args.join(' ')} failed: ${result.error?.message ?? String(result.stderr)}`,
    );
  return { seconds, report: String(result.output[3]) };
}
