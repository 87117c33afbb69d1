import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import type { Host } from '@ouroboros-hermes/core/host/host';
import { defaultHermesHome, splitHome } from '@ouroboros-hermes/hermes-parse/home/hermes-home';
import type { Settings } from '../../terms/settings.ts';
import { readReview } from './read-review.ts';
import { storedJob } from './stored-job.ts';

/** The settings that a handoff starts a session with, before the user's flags. */
export function settingsFrom(
  path: string,
  job: string | undefined,
  base: Settings,
  host: Host,
): Settings {
  const { review, origin } = readReview(path, job);
  const settings = { ...base, review, narrowing: { ...base.narrowing, only: review.scopes } };
  if (!origin || !review.job) {
    const skill = review.files.find(({ from }) => /^[^/]+\/SKILL\.md$/.test(from));
    return { ...settings, skills: skill ? [dirname(skill.path).slice('skills/'.length)] : [] };
  }
  const { workdir, model, provider, toolsets } = storedJob(origin.home, review.job.id);
  const { root } = splitHome(base.home ?? defaultHermesHome(host));
  return {
    ...settings,
    cwd: workdir && isAbsolute(workdir) ? workdir : base.cwd,
    profile: existsSync(join(root, 'profiles', origin.profile)) ? origin.profile : null,
    model: model ?? null,
    provider: provider ?? null,
    toolsets,
  };
}
