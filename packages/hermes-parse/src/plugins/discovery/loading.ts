import { basename } from 'node:path';
import { yamlField, type YamlMap, yamlText, yamlTexts } from '../../syntax/yaml/node.ts';
import type { Candidate } from '../plugin.ts';

const VERDICTS = {
  bundled: [
    true,
    'Hermes loads its own backends, platforms and dashboards unless they are disabled.',
  ],
  chosen_provider: [
    true,
    'It is the provider that config.yaml chooses, whatever plugins.disabled says.',
  ],
  enabled: [true, 'plugins.enabled names it.'],
  gateway_hook: [true, 'The gateway imports every hook, without consent.'],
  model_provider: [
    true,
    'Hermes imports all of plugins/model-providers/ without consent, even if plugins.disabled names it.',
  ],
  disabled: [false, 'plugins.disabled names it.'],
  invalid_manifest: [false, 'Hermes skips it, as its manifest is invalid.'],
  misplaced_provider: [false, 'Hermes imports model providers only from plugins/model-providers/.'],
  no_code: [false, 'The file that Hermes would import is missing.'],
  no_events: [false, 'Its HOOK.yaml lists no events.'],
  not_chosen: [false, 'It is not the provider that config.yaml chooses.'],
  not_enabled: [false, 'plugins.enabled does not name it.'],
  overridden: [false, 'Another plugin of the same key takes its place.'],
  no_home: [undefined, 'It is in no Hermes home. In one, it would need consent in config.yaml.'],
  no_home_no_consent: [
    undefined,
    'It is in no Hermes home. Put in its place in one, it loads without consent.',
  ],
  unread_manifest: [undefined, 'Its manifest was not read, so its name and kind are unknown.'],
  not_installed: [
    undefined,
    "plugins.enabled names it, so it loads if it is installed in Hermes's Python.",
  ],
  project: [
    undefined,
    'It loads if Hermes starts here with HERMES_ENABLE_PROJECT_PLUGINS set, and plugins.enabled names it.',
  ],
} as const;

export type LoadingCode = keyof typeof VERDICTS;

/** Whether Hermes would import a plugin, and why. */
export interface Loading {
  /** Undefined where the files do not tell. */
  loads: boolean | undefined;
  code: LoadingCode;
  reason: string;
  /** Its place alone makes Hermes import it: no setting turns it on or off. */
  withoutConsent: boolean;
}

/** One profile's view: its settings, and all that it can see, in Hermes's order. */
export interface LoadingContext {
  config: YamlMap | undefined;
  candidates: readonly Candidate[];
}

const WITHOUT_CONSENT = new Set<LoadingCode>([
  'gateway_hook',
  'model_provider',
  'no_home_no_consent',
]);
/** Bundled folders that the general loader leaves to a loader of their own. */
const SET_APART = /^(?:memory|context_engine|model-providers)\//;
const CHOICES = [
  { setting: ['memory', 'provider'], bundledIn: 'memory', offer: 'memory' },
  { setting: ['cron', 'provider'], bundledIn: 'cron_providers', offer: 'cron' },
  { setting: ['context', 'engine'], bundledIn: 'context_engine', offer: undefined },
] as const;

/** @param context Undefined for a plugin that is in no home. */
export function loadingOf(plugin: Candidate, context: LoadingContext | undefined): Loading {
  const code = hindranceOf(plugin) ?? (context ? inHome(plugin, context) : outsideHome(plugin));
  const [loads, reason] = VERDICTS[code];
  return { loads, code, reason, withoutConsent: WITHOUT_CONSENT.has(code) };
}

function hindranceOf({
  codeFile,
  entryPoint,
  kind,
  fields,
  skipped,
}: Candidate): LoadingCode | undefined {
  if (codeFile === undefined && !entryPoint) return 'no_code';
  if (skipped && skipped !== 'no_manifest' && kind === 'gateway-hook') return skipped;
  const { events } = fields;
  const hasEvents = Array.isArray(events) ? events.length > 0 : Boolean(events);
  return kind === 'gateway-hook' && !hasEvents ? 'no_events' : undefined;
}

function outsideHome({ kind, origin }: Candidate): LoadingCode {
  if (origin === 'project') return kind === 'model-provider' ? 'misplaced_provider' : 'project';
  return kind === 'model-provider' || kind === 'gateway-hook' ? 'no_home_no_consent' : 'no_home';
}

function inHome(plugin: Candidate, context: LoadingContext): LoadingCode {
  const { kind, origin, key, name, place = '' } = plugin;
  if (kind === 'gateway-hook') return 'gateway_hook';
  if (origin !== 'project' && /^model-providers\/[^_.]/.test(place)) return 'model_provider';
  if (isChosen(plugin, context)) return 'chosen_provider';
  if (plugin.skipped && plugin.skipped !== 'no_manifest') return plugin.skipped;
  if (kind === 'model-provider') return 'misplaced_provider';
  if (kind === 'exclusive' || (origin === 'bundled' && SET_APART.test(place))) return 'not_chosen';

  const isListed = (list: string): boolean => {
    const names = yamlField(context.config, 'plugins', list);
    return names?.kind === 'list' && yamlTexts(names).some((each) => each === key || each === name);
  };
  if (isOverridden(plugin, context)) return 'overridden';
  if (isListed('disabled')) return 'disabled';
  if (origin === 'bundled' && kind !== 'standalone') return 'bundled';
  if (!isListed('enabled')) return 'not_enabled';
  return plugin.entryPoint?.installed === false ? 'not_installed' : 'enabled';
}

/** Among the plugins of one key, the last that the general loader finds wins. */
function isOverridden(plugin: Candidate, { candidates }: LoadingContext): boolean {
  const competes = ({ kind, skipped, entryPoint }: Candidate): boolean =>
    kind !== 'gateway-hook' && kind !== 'dashboard' && !skipped && entryPoint?.installed !== false;
  const winner = candidates.findLast((each) => each.key === plugin.key && competes(each));
  return competes(plugin) && winner !== plugin;
}

/** A provider is chosen by its folder's name, and here a bundled one wins. */
function isChosen(plugin: Candidate, { config, candidates }: LoadingContext): boolean {
  return CHOICES.some(({ setting, bundledIn, offer }) => {
    const name = yamlText(yamlField(config, ...setting))?.trim();
    if (name !== basename(plugin.folder)) return false;
    const chosen =
      candidates.find(
        ({ origin, place }) => origin === 'bundled' && place === `${bundledIn}/${name}`,
      ) ??
      candidates.find(
        ({ origin, place, offers }) =>
          origin === 'home' && place === name && offers.some((each) => each === offer),
      );
    return chosen === plugin;
  });
}
