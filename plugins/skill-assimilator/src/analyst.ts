// A worker thread's entry: see `survey/analysts.ts`.
import { parentPort } from 'node:worker_threads';
import { analyseJob, type Job } from './survey/analyse-job.ts';

parentPort?.on('message', (job: Job) => parentPort?.postMessage(analyseJob(job)));
