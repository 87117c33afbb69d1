import { splitHome } from '@ouroboros-hermes/hermes-parse/home/hermes-home';
import { isFile, isFolder } from '../system/files.ts';
import { DEFAULT_LIMITS, type Limits, NO_LIMITS, type Settings } from '../terms/settings.ts';
import { type ModeName, MODES } from '../serve/modes/index.ts';
import type { Launch } from '../session/state.ts';

export function defaultSettings(cwd: string, mode: ModeName = 'turn'): Settings {
  return {
    hermes: null,
    home: null,
    profile: null,
    model: null,
    provider: null,
    skills: [],
    toolsets: [],
    cwd,
    add_dirs: [],
    variables: [],
    narrowing: { only: null, deny: [], tools: null },
    limits: defaultLimits(mode),
    sandbox: 'auto',
    ports: [],
  };
}

/** What a resume starts from: the last launch's choices, and those that Hermes made for it. */
export function carriedSettings({ start, latest }: Launch, mode: ModeName = 'turn'): Settings {
  const { hermes_identified: identity, model_called: call, imported } = latest;
  const place = identity && splitHome(identity.home);
  const isSameKind = start.grant.attended
    ? start.invocation.command === mode
    : !MODES[mode].isService;
  const settings = {
    ...start.settings,
    // A run's limits do not suit a chat, nor a chat's a run.
    limits: isSameKind ? start.settings.limits : defaultLimits(mode),
    // No flag takes a folder out, so one that is gone must not stand in the way.
    add_dirs: start.settings.add_dirs.filter(isFolder),
    policies: start.settings.policies?.filter(isFile),
    home: place?.root ?? start.settings.home,
    profile: place?.profile ?? start.settings.profile,
    model: call?.model ?? start.settings.model,
    // Every endpoint of the user's own goes by `custom`, which would not find it again.
    provider:
      start.settings.provider ?? (call && call.provider !== 'custom' ? call.provider : null),
  };
  if (!imported) return settings;
  // Anyone can write an export, so it picks no program, and reaches no further than its folder.
  return {
    ...settings,
    hermes: null,
    home: null,
    add_dirs: [],
    variables: [],
    review: settings.review && { ...settings.review, secrets: [] },
    limits: defaultLimits(mode),
    sandbox: 'auto',
    ports: [],
    published: [],
  };
}

function defaultLimits(mode: ModeName): Limits {
  return MODES[mode].isService ? NO_LIMITS : DEFAULT_LIMITS;
}
