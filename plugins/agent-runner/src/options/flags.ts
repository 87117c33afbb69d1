import { flagName } from '@ouroboros-hermes/core/command/declaration';
import { CommandError } from '@ouroboros-hermes/core/errors';
import { type Host, resolveUserPath } from '@ouroboros-hermes/core/host/host';
import { isScope, type Scope } from '@ouroboros-hermes/hermes-parse/scopes/scope-table';
import { isSecretName, isVariableName } from '@ouroboros-hermes/hermes-parse/secrets/secret-name';
import { isFolder } from '@ouroboros-hermes/supervisor/system/files';
import { ALL_SCOPES, inTableOrder } from '@ouroboros-hermes/supervisor/terms/grant';
import { hostNameOf } from '@ouroboros-hermes/supervisor/sandbox/proxy/addresses';
import type { Limits, Narrowing, Settings } from '@ouroboros-hermes/supervisor/terms/settings';
import type { LaunchInput } from './options.ts';

/** `base` with the user's flags applied and checked. */
export function applyFlags(
  base: Settings,
  input: Omit<LaunchInput, 'bundle' | 'confirm'> &
    Partial<Record<'idleTimeout' | 'approvalTimeout', number | undefined>>,
  host: Pick<Host, 'workdir' | 'userHome'>,
): Settings {
  const orBase = (given: string[], kept: string[]): string[] =>
    given.length > 0 ? listOf(given) : kept;
  const settings: Settings = {
    ...base,
    hermes: input.hermes === undefined ? base.hermes : executableName(input.hermes, host),
    home: input.home ?? base.home,
    profile: input.profile ?? base.profile,
    model: input.model ?? (input.provider === undefined ? base.model : null),
    provider: input.provider ?? base.provider,
    skills: orBase(input.skills, base.skills),
    toolsets: orBase(input.toolsets, base.toolsets),
    cwd: input.cwd ?? base.cwd,
    add_dirs: [...new Set([...base.add_dirs, ...input.addDir])],
    variables: [...new Set([...base.variables, ...variableNames('--env', input.env)])],
    narrowing: narrow(base.narrowing, input),
    limits: applyLimits(base.limits, input),
    approval_seconds:
      positive('--approval-timeout', input.approvalTimeout) ?? base.approval_seconds,
    sandbox: input.sandbox ?? base.sandbox,
    ports: withPorts('--port', base.ports, input.port),
    published: withPorts('--publish', base.published ?? [], input.publish),
  };
  const secret = settings.variables.find(isSecretName);
  if (secret) throw usage(`${secret} looks like a secret. Pass it with --secret, not --env.`);
  requireFolders(settings);
  return settings;
}

export function applyLimits(
  base: Limits,
  input: Partial<Record<'timeout' | 'maxTurns' | 'maxTokens' | 'maxCost' | 'idleTimeout', number>>,
): Limits {
  return {
    seconds: positive('--timeout', input.timeout) ?? base.seconds,
    turns: positive('--max-turns', input.maxTurns) ?? base.turns,
    tokens: positive('--max-tokens', input.maxTokens) ?? base.tokens,
    cost_usd: positive('--max-cost', input.maxCost) ?? base.cost_usd,
    idle_seconds: positive('--idle-timeout', input.idleTimeout) ?? base.idle_seconds,
  };
}

/** Those of a command's options that the user typed. */
export function givenFlags(options: object, input: Record<string, unknown>): string[] {
  const isGiven = (value: unknown): boolean =>
    Array.isArray(value) ? value.length > 0 : value !== undefined && value !== false;
  return Object.keys(options).flatMap((name) =>
    isGiven(input[name]) ? `--${flagName(name)}` : [],
  );
}

/** The options that the user typed, as words that mean the same from any folder. */
export function flagWords(
  options: object,
  input: Record<string, unknown>,
  host: Pick<Host, 'workdir' | 'userHome'>,
): string[] {
  return Object.keys(options).flatMap((name) => {
    const flag = `--${flagName(name)}`;
    const values = [input[name] ?? []].flat() as (string | number | boolean)[];
    return values.flatMap((value) => {
      if (typeof value === 'boolean') return value ? [flag] : [];
      const text = String(value);
      const isPath =
        (name === 'hermes' && text.includes('/')) || (name === 'preset' && /[/.]/.test(text));
      if (isPath) return [flag, resolveUserPath(text, host)];
      return text.startsWith('-') ? [`${flag}=${text}`] : [flag, text];
    });
  });
}

export function executableName(given: string, host: Pick<Host, 'workdir' | 'userHome'>): string {
  if (given === '') throw usage('--hermes takes a path or a name, not "".');
  return given.includes('/') ? resolveUserPath(given, host) : given;
}

export function requireFolders({ cwd, add_dirs, home, profile }: Settings): void {
  const flagged = [
    ['--cwd', cwd],
    ['--home', home],
    ...add_dirs.map((folder) => ['--add-dir', folder]),
  ];
  for (const [flag, folder] of flagged) {
    if (typeof folder !== 'string' || isFolder(folder)) continue;
    throw new CommandError(
      'folder_not_found',
      `${folder} is not a folder. Create it, or name another with ${flag}.`,
    );
  }
  if (profile !== null && !/^[a-z\d][a-z\d_-]{0,63}$/.test(profile)) {
    throw usage(`"${profile}" is not a profile name. To list them: hermes profile list`);
  }
}

export function scopeList(flag: string, given: readonly string[]): Scope[] {
  const names = listOf(given);
  const unknown = names.find((name) => !isScope(name));
  if (unknown === undefined) return inTableOrder(names.filter(isScope));
  throw new CommandError(
    'unknown_scope',
    `${flag}: there is no scope "${unknown}". The scopes are ${ALL_SCOPES.join(', ')}.`,
  );
}

function variableNames(flag: string, given: readonly string[]): string[] {
  const names = listOf(given);
  if (names.every(isVariableName)) return names;
  throw usage(
    `${flag} takes the name of a variable, not its value. Set it in your environment or in Hermes's .env.`,
  );
}

/** `--only` starts afresh; `--deny` adds to what was left out before. */
export function narrow(
  base: Narrowing,
  input: Pick<LaunchInput, 'only' | 'deny' | 'onlyTool' | 'host'>,
): Narrowing {
  const isFresh = input.only.length > 0;
  return {
    only: isFresh ? scopeList('--only', input.only) : base.only,
    deny: inTableOrder([...(isFresh ? [] : base.deny), ...scopeList('--deny', input.deny)]),
    tools: input.onlyTool.length > 0 ? listOf(input.onlyTool) : base.tools,
    hosts: input.host.length > 0 ? listOf(input.host).map(hostName) : base.hosts,
  };
}

/** A list can be given with commas, by repeating its flag, or both. */
export function listOf(given: readonly string[]): string[] {
  return [...new Set(given.flatMap((text) => text.split(',')).map((item) => item.trim()))].filter(
    Boolean,
  );
}

function hostName(text: string): string {
  const name = hostNameOf(text);
  if (name) return name;
  throw usage(
    `--host takes another machine's name, such as registry.example.com, not "${text}". For localhost, use --port.`,
  );
}

function withPorts(flag: string, kept: readonly number[], given: readonly string[]): number[] {
  const ports = listOf(given).map((text) => {
    if (/^[1-9]\d*$/.test(text) && Number(text) < 2 ** 16) return Number(text);
    throw usage(`${flag} takes a number from 1 to 65535, not "${text}".`);
  });
  return [...new Set([...kept, ...ports])];
}

function positive(flag: string, value: number | undefined): number | undefined {
  if (value === undefined || (value > 0 && value < Number.MAX_SAFE_INTEGER)) return value;
  throw usage(`${flag} must be more than 0, and not endless.`);
}

function usage(message: string): CommandError {
  return new CommandError('usage', message);
}
