import type { Mask } from '@ouroboros-hermes/core/text/mask';
import type { Automation } from '@ouroboros-hermes/hermes-parse';

export const DRAFTS_FOLDER = 'seed-drafts';

const SAFE = /^(?!(?:con|prn|aux|nul|com\d|lpt\d)$)[a-z\d][\w-]{0,79}$/i;
const SLUG_LENGTH = 40;

/**
 * A file name for each automation: its id where that is safe and unique, even on a disk that
 * ignores case; else one made from its profile and id. Nothing that `hide` hides gets into a name.
 */
export function stemsOf(
  automations: readonly Pick<Automation, 'id' | 'profile'>[],
  hide: Mask,
): string[] {
  const uses = new Map<string, number>();
  for (const { id } of automations)
    uses.set(id.toLowerCase(), (uses.get(id.toLowerCase()) ?? 0) + 1);

  const lastSuffix = new Map<string, number>();
  return automations.map(({ id, profile }) => {
    const shown = hide(id);
    if (shown === id && SAFE.test(id) && uses.get(id.toLowerCase()) === 1) return id;
    const base = `${slug(profile)}-${slug(shown)}`;
    for (let suffix = lastSuffix.get(base) ?? 1; ; suffix++) {
      const stem = suffix === 1 ? base : `${base}-${suffix}`;
      if (uses.has(stem)) continue;
      uses.set(stem, 0);
      lastSuffix.set(base, suffix);
      return stem;
    }
  });
}

export function draftPath(stem: string): string {
  return `${DRAFTS_FOLDER}/${stem}.md`;
}

export function seedPath(stem: string): string {
  return `${DRAFTS_FOLDER}/${stem}.seed.yaml`;
}

/** The folder that holds a profile's copies, laid out as a Hermes home. */
export function copiedHome(profile: string): string {
  return `provenance/${profile}`;
}

function slug(text: string): string {
  return (text.toLowerCase().match(/[a-z\d]+/g) ?? ['job']).join('-').slice(0, SLUG_LENGTH);
}
