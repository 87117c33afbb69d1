import { basename } from 'node:path';
import type { HermesRelease } from '../../home/releases.ts';
import { yamlField, type YamlMap, yamlText, yamlTexts } from '../../syntax/yaml/node.ts';
import { type Candidate, HERMES_KINDS } from '../plugin.ts';
import { meetsRequirement } from './required-release.ts';

const VERDICTS = {
  bundled: [
    true,
    'Hermes loads its own backends, platforms and dashboards unless they are disabled.',
  ],
  chosen_provider: [true, 'It is the provider that config.yaml chooses.'],
  enabled: [true, 'plugins.enabled names it.'],
  gateway_hook: [true, 'The gateway imports every hook, without consent.'],
  model_provider: [
    true,
    'Hermes imports all of plugins/model-providers/ without consent, even if plugins.disabled names it.',
  ],
  installed_provider: [
    true,
    'Hermes imports each plugin of the kind model-provider without consent, even if plugins.disabled names it.',
  ],
  disabled: [false, 'plugins.disabled names it.'],
  invalid_manifest: [false, 'Hermes skips it, as its manifest is invalid.'],
  misplaced_provider: [false, 'Hermes imports model providers only from plugins/model-providers/.'],
  no_code: [false, 'The file that Hermes would import is missing.'],
  no_events: [false, 'Its HOOK.yaml lists no events.'],
  not_chosen: [false, 'It is not the provider that config.yaml chooses.'],
  not_enabled: [false, 'plugins.enabled does not name it.'],
  older_hermes: [false, 'This release of Hermes does not know its form, but later ones do.'],
  other_release: [false, 'Its requires_hermes rules out this release of Hermes.'],
  overridden: [false, 'Another plugin of the same key takes its place.'],
  desktop: [
    undefined,
    "The Desktop app runs it with all the app's authority, unless it is turned off there.",
  ],
  later_patch: [
    undefined,
    'Its requires_hermes asks for a later patch of this release, which may be the one in use.',
  ],
  unknown_form: [
    undefined,
    'It is of no form that this tool knows. Check whether your Hermes loads it.',
  ],
  no_home: [undefined, 'It is in no Hermes home. In one, it would need consent in config.yaml.'],
  no_home_no_consent: [
    undefined,
    'It is in no Hermes home. Put in its place in one, it loads without consent.',
  ],
  unread_config: [undefined, 'This tool did not read config.yaml, which decides it.'],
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
  /** Hermes may find settings where we have none. */
  isConfigUnread?: boolean;
  release: HermesRelease;
  candidates: readonly Candidate[];
}

const WITHOUT_CONSENT = new Set<LoadingCode>([
  'gateway_hook',
  'installed_provider',
  'model_provider',
  'no_home_no_consent',
]);
const BY_CONFIG = new Set<LoadingCode>(['bundled', 'not_chosen', 'not_enabled']);
/** Bundled folders that the general loader leaves to a loader of their own. */
const SET_APART = /^(?:memory|context_engine|model-providers|computer_use)\//;
const CHOICES = [
  { setting: ['memory', 'provider'], bundledIn: 'memory', offer: 'memory' },
  { setting: ['cron', 'provider'], bundledIn: 'cron_providers', offer: 'cron' },
  { setting: ['context', 'engine'], bundledIn: 'context_engine', offer: undefined },
  { setting: ['computer_use', 'backend'], bundledIn: 'computer_use', offer: 'computer_use' },
] as const;

/** @param context Undefined for a plugin that is in no home. */
export function loadingOf(plugin: Candidate, context: LoadingContext | undefined): Loading {
  const found = hindranceOf(plugin) ?? (context ? inHome(plugin, context) : outsideHome(plugin));
  const code = context?.isConfigUnread && BY_CONFIG.has(found) ? 'unread_config' : found;
  const [loads, reason] = VERDICTS[code];
  return { loads, code, reason, withoutConsent: WITHOUT_CONSENT.has(code) };
}

function hindranceOf({
  codeFile,
  desktopFile,
  entryPoint,
  kind,
  fields,
  skipped,
}: Candidate): LoadingCode | undefined {
  if (kind === 'unknown') return 'unknown_form';
  if (kind === 'desktop') return 'desktop';
  if (kind === 'portable') return skipped === 'no_manifest' ? undefined : skipped;
  if (codeFile === undefined && !entryPoint) return desktopFile ? 'desktop' : 'no_code';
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
  const { kind, origin, key, name, place = '', fields } = plugin;
  const { has, version } = context.release;
  const isListed = (list: string, ...others: string[]): boolean => {
    const names = yamlField(context.config, 'plugins', list);
    return (
      names?.kind === 'list' &&
      yamlTexts(names).some((each) => [key, name, ...others].includes(each))
    );
  };
  if (kind === 'portable' && !has.portablePlugins) return 'older_hermes';
  if (kind === 'gateway-hook') return 'gateway_hook';
  if (kind !== 'portable' && origin !== 'project' && /^model-providers\/[^_.]/.test(place))
    return 'model_provider';
  if (
    has.providersByKind &&
    kind !== 'portable' &&
    origin === 'home' &&
    /^[^_./][^/]*$/.test(place) &&
    fields['kind'] === 'model-provider'
  )
    return 'installed_provider';
  const choice = choiceOf(plugin, context);
  const canBeDisabled = choice === 'memory' && has.providersByKind && origin !== 'bundled';
  if (choice)
    return canBeDisabled && isListed('disabled', place) && plugin.codeFile?.endsWith('__init__.py')
      ? 'disabled'
      : 'chosen_provider';
  if (plugin.skipped && plugin.skipped !== 'no_manifest') return plugin.skipped;
  if (kind === 'model-provider') return 'misplaced_provider';
  if (kind === 'exclusive' || (origin === 'bundled' && SET_APART.test(place))) return 'not_chosen';

  if (isOverridden(plugin, context)) return 'overridden';
  if (isListed('disabled')) return 'disabled';
  if (origin === 'bundled' && kind !== 'standalone') return 'bundled';
  if (!isListed('enabled')) return 'not_enabled';
  const { requires_hermes: required } = fields;
  if (
    has.requiredRelease &&
    kind !== 'portable' &&
    typeof required === 'string' &&
    !meetsRequirement(version, required)
  )
    return meetsRequirement(version.replace(/\d+$/, '999'), required)
      ? 'later_patch'
      : 'other_release';
  return plugin.entryPoint?.installed === false ? 'not_installed' : 'enabled';
}

/** Among the plugins of one key, the last that the general loader finds and accepts wins. */
function isOverridden(
  plugin: Candidate,
  { candidates, release: { has } }: LoadingContext,
): boolean {
  const competes = ({ kind, skipped, entryPoint }: Candidate): boolean =>
    (HERMES_KINDS.some((each) => each === kind) || (kind === 'portable' && has.portablePlugins)) &&
    !skipped &&
    entryPoint?.installed !== false &&
    !(entryPoint && kind === 'exclusive');
  const replaces = (later: Candidate, earlier: Candidate): boolean => {
    if (!has.strictPluginSearch) return true;
    if (later.entryPoint) return earlier.entryPoint !== undefined;
    const isOverBundled = earlier.origin === 'bundled' && later.origin !== 'bundled';
    return !isOverBundled || basename(later.folder) === basename(earlier.folder);
  };
  const [first, ...others] = candidates.filter((each) => each.key === plugin.key && competes(each));
  if (!first || !competes(plugin)) return false;
  return (
    plugin !== others.reduce((winner, each) => (replaces(each, winner) ? each : winner), first)
  );
}

/** The name by which config.yaml chooses it as a provider. */
export function providerName({ entryPoint, key, folder }: Candidate): string {
  return entryPoint ? key : basename(folder);
}

/** The section of config.yaml that chooses a provider: a bundled one first, and an entry point last. */
function choiceOf(
  plugin: Candidate,
  { config, candidates, release }: LoadingContext,
): string | undefined {
  return CHOICES.find(({ setting, bundledIn, offer }) => {
    const name = yamlText(yamlField(config, ...setting))?.trim();
    if (name !== providerName(plugin)) return false;
    const isWide = offer === 'memory' && release.has.providersByKind;
    const chosen =
      candidates.find(
        ({ origin, place }) => origin === 'bundled' && place === `${bundledIn}/${name}`,
      ) ??
      candidates.find(
        ({ origin, place, offers }) =>
          (origin === 'home' || (isWide && origin === 'project')) &&
          place === name &&
          offers.some((each) => each === offer),
      ) ??
      candidates.find(
        ({ entryPoint, key, offers }) =>
          release.has.installedMemory &&
          entryPoint?.installed &&
          key === name &&
          offers.some((each) => each === offer),
      );
    return chosen === plugin;
  })?.setting[0];
}
