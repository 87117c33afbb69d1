import { type Host, resolveUserPath } from '@ouroboros-hermes/core/host/host';
import { MODES } from '../serve/modes/index.ts';
import { findPolicyFiles } from '../system/policy-files.ts';
import { type Bound, onlyScopes, withinBound } from '../terms/bounds.ts';
import type { Grant } from '../terms/grant.ts';
import type { Settings } from '../terms/settings.ts';
import { runnerTrust } from '../terms/trust.ts';
import { cannotLaunch, grantFor } from './authority.ts';
import { boundOfPreset, Presets } from './presets.ts';
import type { LaunchRequest } from './request.ts';
import { holdToReview } from './review/hold-to-review.ts';

export interface Terms {
  /** The limits and the sandbox are those that hold. The narrowing that holds is the grant's. */
  settings: Settings;
  grant: Grant;
}

/** What a request is granted, or throws. It reads trust and policies, and changes nothing. */
export async function termsOf(request: LaunchRequest, host: Host): Promise<Terms> {
  const mode = MODES[request.mode];
  let asked = holdToReview(request);
  if (mode.trialScopes) {
    const { narrowing } = asked;
    const grant = { basis: 'allow' as const, trusted: mode.trialScopes, narrowing, confirmed: [] };
    return { settings: asked, grant };
  }

  const { preset } = request;
  const isFile = preset !== undefined && isPolicyPath(preset);
  const named = [...(asked.policies ?? []), ...(isFile ? [resolveUserPath(preset, host)] : [])];
  const policies = [...new Set([...findPolicyFiles([asked.cwd, ...asked.add_dirs]), ...named])];
  const saved =
    preset === undefined || isFile
      ? []
      : [boundOfPreset(preset, new Presets(asked, host).read(preset))];
  const trust = runnerTrust(host);
  const allow = request.allow.length > 0 ? request.allow : asked.allow;
  // A preset stays with the session as flags do. A policy is read again at every launch.
  asked = { ...saved.reduce(withinBound, asked), policies };
  if (trust.state !== 'absent') asked.allow = allow;
  const bounds = [
    ...saved,
    ...(await readPolicies(policies)),
    ...(asked.allow && trust.state !== 'absent' ? [onlyScopes('--allow', asked.allow)] : []),
    ...(request.bounds ?? []),
  ];

  const { narrowing, limits, sandbox } = bounds.reduce(withinBound, asked);
  const grant = { ...grantFor(trust, narrowing, request), bounds };
  if (narrowing.deny.includes('hermes:launch')) {
    const source = bounds.find(({ deny }) => deny?.includes('hermes:launch'))?.source;
    throw cannotLaunch(source ? `${source} leaves it out.` : 'Take it out of --deny.');
  }
  mode.require?.(grant);
  return {
    settings: { ...asked, limits, sandbox },
    grant: mode.isService ? { ...grant, attended: true } : grant,
  };
}

/** No preset's name holds these. */
export function isPolicyPath(preset: string): boolean {
  return /[/.]/.test(preset);
}

async function readPolicies(files: readonly string[]): Promise<Bound[]> {
  if (files.length === 0) return [];
  return files.map((await import('./policy-file/read-policy.ts')).readPolicy);
}
