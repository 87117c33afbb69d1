import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import type { Host } from '@ouroboros-hermes/core/host/host';
import type { Automation } from '@ouroboros-hermes/hermes-parse';
import { defaultHermesHome, splitHome } from '@ouroboros-hermes/hermes-parse/home/hermes-home';
import { driftOf } from '../../schedule/original.ts';
import type { Original } from '../../terms/review.ts';
import type { Settings } from '../../terms/settings.ts';
import { findOriginal } from './find-original.ts';
import { readReview } from './read-review.ts';
import { storedJob, storedJobs } from './stored-job.ts';

interface Start {
  /** Before the user's flags. */
  settings: Settings;
  /** If the handoff is an import of cron jobs. */
  imported?: { job: Automation; original: Original; zone: string | undefined };
}

/** What a handoff starts a session with. */
export function startFrom(
  path: string,
  wanted: string | undefined,
  base: Settings,
  host: Host,
): Start {
  const { review, origin } = readReview(path, wanted);
  const settings = { ...base, review, narrowing: { ...base.narrowing, only: review.scopes } };
  if (!origin || !review.job) {
    const skill = review.files.find(({ from }) => /^[^/]+\/SKILL\.md$/.test(from));
    const skills = skill ? [dirname(skill.path).slice('skills/'.length)] : [];
    return { settings: { ...settings, skills } };
  }
  const job = storedJob(origin.home, review.job.id);
  const { workdir, model, provider, toolsets } = job;
  const others = storedJobs(origin.home).filter((each) => each !== job);
  const original = findOriginal(origin.handoff, review, origin.profile, job, others);
  const { root } = splitHome(base.home ?? defaultHermesHome(host));
  return {
    settings: {
      ...settings,
      review: { ...review, drift: driftOf(original, review.handoff) },
      cwd: workdir && isAbsolute(workdir) ? workdir : base.cwd,
      profile: existsSync(join(root, 'profiles', origin.profile)) ? origin.profile : null,
      model: model ?? null,
      provider: provider ?? null,
      toolsets,
    },
    imported: { job, original, zone: origin.zone },
  };
}
