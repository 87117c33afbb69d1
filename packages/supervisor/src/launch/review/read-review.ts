import { readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Handoff } from '@ouroboros-hermes/core';
import { CommandError } from '@ouroboros-hermes/core/errors';
import {
  convertedSubject,
  importedAutomation,
  relativePath,
} from '@ouroboros-hermes/core/formats/handoff-subject';
import { readHandoff } from '@ouroboros-hermes/core/output/read-handoff';
import { isScope, type Scope } from '@ouroboros-hermes/hermes-parse/scopes/scope-table';
import * as z from 'zod';
import { inTableOrder } from '../../terms/grant.ts';
import { refuseChanges } from './mismatch.ts';
import type { HeldReview, CopiedFile } from '../../terms/review.ts';

const skillSubject = convertedSubject.pick({ name: true, folder: true, copy: true });
const automation = importedAutomation.omit({ draft: true, seed: true });
type Automation = z.infer<typeof automation>;

export interface Reviewed {
  review: HeldReview;
  /** A job's profile, and its store among the handoff's copies. */
  origin?: { profile: string; home: string; zone: string | undefined; handoff: Handoff };
}

/**
 * Reads a converted skill or one imported job, and refuses it unless its files are as reviewed.
 * `bySeed` admits webhooks and blueprints, which only their Seeds can run.
 */
export function readReview(path: string, job: string | undefined, bySeed = false): Reviewed {
  const folder = path.replace(/\/handoff\.json$/, '');
  const handoff = readHandoff(folder);
  checked(folder, z.array(z.object({ path: relativePath })), handoff.artifacts);
  if (handoff.kind === 'automations') return jobReview(folder, handoff, job, bySeed);
  if (handoff.kind !== 'skill') {
    throw new CommandError(
      'not_runnable',
      `${folder} is a handoff of kind "${handoff.kind}". --from takes a converted skill or an import of cron jobs; an exported session goes to resume.`,
    );
  }
  if (job !== undefined)
    throw new CommandError('usage', `${folder} holds a skill. Leave --job out.`);
  return { review: skillReview(folder, handoff) };
}

/** What `--job` takes for each cron job of a handoff. */
export function cronJobsIn(path: string): { stem: string; name: string }[] {
  const folder = path.replace(/\/handoff\.json$/, '');
  const { kind, subject } = readHandoff(folder);
  const all =
    kind === 'automations' ? checked(folder, z.array(automation), subject.automations) : [];
  return all.filter((each) => each.kind === 'cron');
}

function skillReview(folder: string, handoff: Handoff): HeldReview {
  const subject = checked(folder, skillSubject, handoff.subject);
  // Its instructions may name its own files by the place where Hermes installs it.
  const installed = /^.*\/(?:optional-)?skills\/(.+)$/.exec(subject.folder)?.[1];
  const place = checked(folder, relativePath, installed ?? basename(subject.folder));
  const files = filesBelow(subject.copy, `skills/${place}`, handoff);
  if (!files.some(({ path }) => path === `skills/${place}/SKILL.md`))
    throw new CommandError('not_runnable', `${folder} lists no SKILL.md. Convert the skill again.`);
  refuseChanges(folder, files, listBelow(folder, subject.copy), (file) =>
    join(subject.folder, file.from.slice(subject.copy.length)),
  );
  return { ...common(folder, handoff, handoff), kind: 'skill', name: subject.name, files };
}

function jobReview(
  folder: string,
  handoff: Handoff,
  wanted: string | undefined,
  bySeed: boolean,
): Reviewed {
  const all = checked(folder, z.array(automation), handoff.subject.automations);
  const { home, ...job } = chooseJob(
    all.filter(({ kind }) => bySeed || kind === 'cron'),
    wanted,
    folder,
  );
  const inCopy = (path: string): string => path.slice(home.length + 1);
  const parts = [
    ...['cron', 'scripts', 'skill-bundles'].map((name) => [`${home}/${name}`, name] as const),
    ...job.skills.map((path) => {
      const place = inCopy(path).startsWith('skills/') ? inCopy(path) : `skills/${basename(path)}`;
      return [path, place] as const;
    }),
  ];
  const files = parts.flatMap(([from, to]) => filesBelow(from, to, handoff));
  const present = parts.flatMap(([from]) => listBelow(folder, from));
  refuseChanges(folder, files, present, ({ sha256 }) => {
    const original = handoff.source.files.find((file) => file.sha256 === sha256);
    return join(handoff.source.path, original?.path ?? '');
  });
  return {
    review: {
      ...common(folder, handoff, job),
      kind: 'job',
      name: job.name,
      files,
      job: { id: job.id, script: job.script && inCopy(job.script) },
    },
    origin: { profile: job.profile, home: join(folder, home), zone: job.zone, handoff },
  };
}

function chooseJob(jobs: Automation[], wanted: string | undefined, folder: string): Automation {
  const byStem = jobs.filter(({ stem }) => stem === (wanted ?? stem));
  const [job, another] =
    byStem.length > 0 ? byStem : jobs.filter(({ id, name }) => id === wanted || name === wanted);
  if (job && !another) return job;
  if (jobs.length === 0) {
    const message = `${folder} holds no cron job. A webhook needs its event, and a blueprint is run by converting its skill.`;
    throw new CommandError('not_runnable', message);
  }
  const choices = jobs.map(({ stem, name }) => `\n  --job ${stem}  (${name})`).join('');
  const problem = job ? 'more than one such cron job' : `no cron job "${wanted}"`;
  throw new CommandError('job_not_chosen', `${folder} holds ${problem}. Choose one:${choices}`);
}

function common(
  folder: string,
  { source }: Handoff,
  needs: { scopes: string[]; credentials: string[] },
): Omit<HeldReview, 'kind' | 'name' | 'files'> {
  const unknown = needs.scopes.find((scope) => !isScope(scope));
  if (unknown !== undefined) {
    const message = `${folder} needs the scope "${unknown}", which this runner does not know. Upgrade the runner.`;
    throw new CommandError('unknown_scope', message);
  }
  return {
    handoff: folder,
    content_sha256: source.content_sha256,
    scopes: inTableOrder(needs.scopes as Scope[]),
    secrets: needs.credentials,
    amended: [],
  };
}

function filesBelow(from: string, to: string, { artifacts, source }: Handoff): CopiedFile[] {
  return artifacts
    .filter(({ path }) => path.startsWith(`${from}/`))
    .map(({ path, sha256 }) => ({
      path: to + path.slice(from.length),
      from: path,
      sha256,
      executable: source.files.some((file) => file.sha256 === sha256 && file.executable),
    }));
}

function listBelow(folder: string, part: string): string[] {
  const statOf = (path: string) => statSync(join(folder, path), { throwIfNoEntry: false });
  if (!statOf(part)?.isDirectory()) return [];
  return readdirSync(join(folder, part), { recursive: true, encoding: 'utf8' })
    .map((path) => `${part}/${path}`)
    .filter((path) => !statOf(path)?.isDirectory());
}

function checked<Value>(folder: string, schema: z.ZodType<Value>, value: unknown): Value {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const cause = z.prettifyError(parsed.error).split('\n').slice(0, 2).join(' ');
  throw new CommandError(
    'handoff_unreadable',
    `${folder}/handoff.json cannot be run: ${cause}\nConvert or import it again.`,
  );
}
