import type { Environment } from '@ouroboros-hermes/core/host/environment';
import { type Scope, SCOPES } from '@ouroboros-hermes/hermes-parse/scopes/scope-table';
import { isVariableName } from '@ouroboros-hermes/hermes-parse/secrets/secret-name';
import { MARK_VARIABLE } from '../system/processes/process-table.ts';
import { type BrokeredSecret, secretNames, withHosts } from '../terms/secrets.ts';
import { brokeredSecrets } from './environment-secrets.ts';
import { holdsSecret } from './secrets/holds-secret.ts';

/** What a program needs to find its tools, its locale and its way to the network. */
const BASIC = anyOf(`PATH HOME USER LOGNAME SHELL TERM COLORTERM NO_COLOR LANG LANGUAGE LC_\\w+ TZ
  TMPDIR XDG_\\w+ (?:HTTPS?|ALL|NO)_PROXY (?:https?|all|no)_proxy SSL_CERT_(?:FILE|DIR)
  (?:REQUESTS|CURL)_CA_BUNDLE NODE_EXTRA_CA_CERTS JAVA_HOME GOROOT GOPATH CARGO_HOME RUSTUP_HOME
  NVM_DIR PYENV_ROOT PNPM_HOME GIT_(?:AUTHOR|COMMITTER)_(?:NAME|EMAIL) HERMES_HOME`);

/** Hermes's own settings, and what its providers and terminal backends read. */
const FOR_HERMES = anyOf(`(?:HERMES|TERMINAL|AWS|AZURE|GOOGLE|DOCKER|MODAL|DAYTONA|OP|BWS)_\\w+
  SSH_AUTH_SOCK DISPLAY WAYLAND_DISPLAY DBUS_SESSION_BUS_ADDRESS CLAUDE_CODE_OAUTH_TOKEN`);

/** These would make the launch part of another Hermes process's work. */
const NEVER = anyOf(
  'HERMES_(?:KANBAN|SESSION|TUI|RPC|GATEWAY|CRON)\\w* _HERMES_\\w+ OOO_HERMES_\\w+',
);

/** What Hermes or the supervisor adds for a command. */
const ADDED_FOR_COMMANDS = [
  MARK_VARIABLE,
  // A Hermes that a command starts then loads the gate too, and can call no tool.
  'HERMES_BUNDLED_PLUGINS',
  'HERMES_REAL_HOME',
  'HERMES_SESSION_ID',
  'PATH',
  'HOME',
];

/** The environment that Hermes starts with. Its providers' keys follow once it has named them. */
export function startingEnvironment(ambient: Environment): Record<string, string> {
  return pick(ambient, (name) => (BASIC.test(name) || FOR_HERMES.test(name)) && !NEVER.test(name));
}

export interface EnvironmentRequest {
  /** The user's environment. */
  ambient: Environment;
  /** Hermes's own, after it has read its `.env` and its secret managers. */
  loaded: Readonly<Record<string, string>>;
  /** The names that Hermes and its configuration look for. */
  wanted: readonly string[];
  scopes: readonly Scope[];
  /** Those that a person could yet confirm. */
  confirmable?: readonly Scope[];
  /** Each `NAME` or `NAME@HOST`. */
  secrets: readonly string[];
  /** Secrets that a handoff names. They need not be set. */
  reviewed?: readonly string[];
  variables: readonly string[];
  /** `terminal.env_passthrough`. */
  passthrough: readonly string[];
}

export interface EnvironmentContract {
  /** Taken from the user's environment into Hermes's. */
  additions: Record<string, string>;
  /** As `CommandEnvironment` in the gate reads it. */
  commands: {
    allowed: string[];
    granted: string[];
    on_request: string[];
    unset: string[];
    stand_ins: Record<string, string>;
    never_whole: string[];
  };
  brokered: BrokeredSecret[];
  names: { hermes: string[]; commands: string[]; secrets: string[]; withheld: string[] };
  secretValues: string[];
  /** Named with `--secret`, but set nowhere. */
  missing: string[];
}

/** Decides which variables reach Hermes, and which of those reach the agent's commands. */
export function environmentContract(request: EnvironmentRequest): EnvironmentContract {
  const { ambient, loaded, variables, confirmable = [] } = request;
  const secrets = secretNames(request.secrets);
  const neverWhole = secretNames(withHosts(request.secrets));
  const known = { ...pick(ambient, () => true), ...loaded };
  const isSet = (name: string): boolean => Object.hasOwn(known, name) && known[name] !== '';
  const credentials = [
    ...request.scopes.flatMap((scope) => SCOPES[scope].credentials ?? []),
    // A service's token waits for its scope, so that a rehearsal has nothing to send with.
    ...(request.reviewed ?? []).filter(
      (name) => !Object.values(SCOPES).some((scope) => scope.credentials?.includes(name)),
    ),
  ];
  const isSecret = (name: string): boolean =>
    secrets.includes(name) || credentials.includes(name) || holdsSecret(name, known[name] ?? '');

  const granted = unique([
    ...secrets,
    ...credentials,
    ...[...variables, ...request.passthrough].filter((name) => !isSecret(name)),
  ]).filter(isSet);
  const additions = pick(
    ambient,
    (name) =>
      !Object.hasOwn(loaded, name) &&
      !NEVER.test(name) &&
      ((granted.includes(name) && !neverWhole.includes(name)) || request.wanted.includes(name)),
  );
  const inHermes = unique([...Object.keys(loaded), ...Object.keys(additions)]);
  const basic = inHermes.filter((name) => BASIC.test(name) && !isSecret(name));
  const allowed = unique([...basic, ...ADDED_FOR_COMMANDS]);
  const allSecrets = Object.keys(known).filter((name) => isSet(name) && isSecret(name));
  const withheld = unique(allSecrets.filter((name) => ![...allowed, ...granted].includes(name)));
  const brokered = brokeredSecrets(request.secrets, [...request.scopes, ...confirmable], known);
  return {
    additions,
    brokered,
    commands: {
      allowed,
      granted,
      on_request: inHermes.filter((name) => !isSecret(name) && !FOR_HERMES.test(name)),
      unset: withheld.filter((name) => isVariableName(name)),
      stand_ins: Object.fromEntries(brokered.map(({ name, standIn }) => [name, standIn])),
      never_whole: neverWhole,
    },
    names: {
      hermes: inHermes,
      commands: unique([...allowed, ...granted]),
      secrets: granted.filter(isSecret),
      withheld,
    },
    secretValues: allSecrets.map((name) => known[name] ?? ''),
    missing: secrets.filter((name) => !isSet(name)),
  };
}

function pick(source: Environment, keep: (name: string) => boolean): Record<string, string> {
  return Object.fromEntries(
    Object.entries(source).flatMap(([name, value]) =>
      value !== undefined && keep(name) ? [[name, value]] : [],
    ),
  );
}

function unique(names: readonly string[]): string[] {
  return [...new Set(names)].sort();
}

function anyOf(patterns: string): RegExp {
  return new RegExp(`^(?:${patterns.split(/\s+/).join('|')})$`);
}
