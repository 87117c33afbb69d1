import { existsSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Scope } from '@ouroboros-hermes/hermes-parse';
import { splitHome } from '@ouroboros-hermes/hermes-parse/home/hermes-home';
import { isInside, realPath } from '../system/real-path.ts';
import { ownUnits } from '../system/user-units.ts';
import type { TrustPlaces } from '../terms/trust.ts';

/** The folders that a launch's paths are judged against, all with their links resolved. */
export interface Places {
  workspace: string[];
  /** The launch's own TMPDIR, where Hermes also spills long results. */
  temporary: string;
  /** The home of the profile in use, and the root that holds every profile. */
  home: string;
  root: string;
  userHome: string;
  /** Readable, though outside the workspace. */
  reference: string[];
  /** Files and folders of credentials: the home's, wherever they link to, and those outside it. */
  credentials: string[];
  /** Ouroboros's records and ours, and what the home's settings link to. */
  records: string[];
  /** The code of Hermes and of the runner. */
  programs: string[];
  /** The policy files that bind the launch, where their links lead. */
  policies?: string[];
  reviewed?: string;
  /** Whether commands and file tools work in a sandbox with mounts, and so a /tmp of its own. */
  isConfined?: boolean;
  /** Ports of localhost at which the agent's own servers are reached. */
  published?: readonly number[];
}

interface Origins extends TrustPlaces {
  workspace: string[];
  temporary: string;
  home: string;
  install: string;
  executable: string;
  skillFolders: string[];
  /** The session's copy of reviewed files, which takes the place of the installed skills. */
  reviewed?: string;
  stateDir: string;
  reference?: string[];
  policies?: string[];
}

const words = (list: string): string[] => list.split(/\s+/);

/** Of a Hermes home. `config.yaml` can hold keys, and backups hold what their originals do. */
const CREDENTIALS = words(`.env auth.json config.yaml config.yml .op.env auth .anthropic_oauth.json
  credentials mcp-tokens webhook_subscriptions.json state-snapshots backups profile-exports vault
  browser-profile browser_auth chrome-debug bot-desktop desktop-ssh shared proxy npmrc gateway.json
  honcho.json pairing platforms whatsapp weixin slack_tokens.json google_token.json
  google_client_secret.json google_oauth_pending.json google_chat_user_token.json
  google_chat_user_tokens google_chat_user_client_secret.json google_chat_user_oauth_pending
  cache/bws_cache.json cache/bws_cache.enc.json cache/op_cache.json`);
/** With what lies in them, and copies such as `.env.bak`. */
const CREDENTIAL_PATH = new RegExp(
  `^(?:${CREDENTIALS.join('|').replaceAll('.', '\\.')})(?:$|[/.~-])`,
  'i',
);
const SETTING_ENTRY =
  /^(?:|hooks|agent-hooks|plugins|desktop-plugins|bundled-plugins|plugin-data|relay-plugins\.toml|profiles|active_profile|install-profile\.json|gateway-service|bin|shell-hooks-allowlist\.json|state\.db.*)$/i;
/** Programs and packages that Hermes installs for itself, and runs. */
const PROGRAM_ENTRY =
  /^(?:tools|installs|environments|runtimes?|node|node_modules|lsp|mcp-installs|desktop)$/i;
/**
 * Where Hermes puts what it then tells the model to read. Not `cache` as a whole, where it also
 * keeps what it fetched from secret managers.
 */
export const CACHES = [
  ...words(`web delegation documents images audio video videos vision screenshots generated
    terminal-output spillover exec computer_use blocked-scripts browser-use/workspace`).map(
    (name) => `cache/${name}`,
  ),
  'hook_outputs',
];
/** The same, in a home that has them: older names, and what the user attached in the Desktop. */
const OTHER_CACHES = words(`image_cache audio_cache video_cache document_cache web_cache
  delegation_cache browser_screenshots exec_spill computer_use_cache images attachments
  composer-pastes`);
const SCOPE_OF_ENTRY = new Map<string, Scope>([
  ...['skills', 'skill-bundles', 'memories', 'SOUL.md'].map(
    (name) => [name, 'hermes:memory'] as const,
  ),
  ...['cron', 'scripts'].map((name) => [name, 'hermes:cron'] as const),
]);
/** Logins of other agents that Hermes borrows for its providers. */
const BORROWED_LOGINS = ['.codex/auth.json', '.claude/.credentials.json', '.qwen/oauth_creds.json'];

export function placesOf(origins: Origins): Places {
  const { home, userHome, reviewed } = origins;
  const inHome = (...names: string[]): string[] => names.map((name) => join(home, name));
  const skillFolders = origins.skillFolders.map((folder) =>
    resolve(home, folder.replace(/^~(?=\/|$)/, userHome)),
  );
  return {
    workspace: origins.workspace.map(realPath),
    temporary: realPath(origins.temporary),
    home: realPath(home),
    root: realPath(splitHome(home).root),
    userHome,
    reference: [
      ...inHome(...CACHES, ...OTHER_CACHES),
      ...(reviewed === undefined
        ? [...inHome('skills'), ...skillFolders]
        : ['skills', 'scripts'].map((name) => join(reviewed, name))),
      ...(origins.reference ?? []),
    ].map(realPath),
    policies: origins.policies?.map(realPath),
    reviewed,
    credentials: [
      ...inHome(...CREDENTIALS),
      join(origins.install, '.env'),
      ...BORROWED_LOGINS.map((file) => join(userHome, file)),
    ].map(realPath),
    records: [
      origins.stateDir,
      origins.trustRoot,
      origins.lockfile,
      ...['trust', 'plugins', 'plugins.lock', 'plugin-state', 'config.yaml', '.env'].map((name) =>
        join(userHome, '.ouroboros', name),
      ),
      ...inHome('hooks', 'plugins'),
      ...ownUnits(userHome),
    ].map(realPath),
    programs: [
      origins.install,
      origins.executable,
      ...['.', '../gate'].map((folder) => fileURLToPath(new URL(folder, import.meta.url))),
    ].map(realPath),
  };
}

export function isCredential(path: string, places: Places): boolean {
  if (isInsideAny(path, places.credentials)) return true;
  if (/^\/proc\/.+\/(?:environ|mem)$/.test(path)) return true;
  return CREDENTIAL_PATH.test(pathInHome(path, places) ?? '');
}

export function isHomeProgram(path: string, places: Places): boolean {
  return PROGRAM_ENTRY.test(homeEntryOf(path, places) ?? '');
}

/** Whether changing this would change what Hermes or Ouroboros allow, or what they recorded. */
export function isSetting(path: string, places: Places): boolean {
  const entry = homeEntryOf(path, places);
  if (entry !== undefined && SETTING_ENTRY.test(entry)) return true;
  if (isHomeProgram(path, places)) return true;
  // Hermes's shell runs this file before every command, those behind the file tools included.
  if (path.startsWith(`${places.temporary}/hermes-snap-`)) return true;
  return isCredential(path, places) || isInsideAny(path, places.records);
}

/** The scope that governs a part of the home in use, such as its memory. */
export function scopeOfHomePath(path: string, places: Places): Scope | undefined {
  return SCOPE_OF_ENTRY.get(relative(places.home, path).split('/')[0] ?? '');
}

/** A workspace that merely surrounds the Hermes home, such as `~`, does not include it. */
export function isInWorkspace(path: string, places: Places): boolean {
  const around = places.workspace.filter((folder) => isInside(path, folder));
  if (isInside(path, places.temporary)) return true;
  if (homeEntryOf(path, places) === undefined) return around.length > 0;
  return around.some((folder) => homeEntryOf(folder, places));
}

/** A path in the sandbox's /tmp. One that the machine's /tmp has too is taken to mean that. */
export function isInPrivateTmp(path: string, { isConfined }: Places): boolean {
  const top = /^\/tmp\/[^/]+/.exec(path)?.[0];
  return isConfined === true && top !== undefined && !existsSync(top);
}

export function isInsideAny(path: string, folders: readonly string[]): boolean {
  return folders.some((folder) => isInside(path, folder));
}

/** The first name below the home of whichever profile holds the path; empty for a home itself. */
function homeEntryOf(path: string, places: Places): string | undefined {
  return pathInHome(path, places)?.split('/', 1)[0];
}

function pathInHome(path: string, { home, root }: Places): string | undefined {
  const base = [home, root].find((folder) => isInside(path, folder));
  return base && relative(base, path).replace(/^profiles\/[^/]+\/?/, '');
}
