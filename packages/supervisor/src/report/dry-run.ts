import { displayPath, type Host } from '@ouroboros-hermes/core/host/host';
import { view, type ViewBlock } from '@ouroboros-hermes/core/terminal/view';
import type { Scope } from '@ouroboros-hermes/hermes-parse';
import { type Bound, limitOf } from '../terms/bounds.ts';
import { ALL_SCOPES, type Grant, grantedScopes, isLeftOut, obstaclesTo } from '../terms/grant.ts';
import { LIMIT_FLAGS, type Settings } from '../terms/settings.ts';

interface Limit {
  /** As a policy spells it. */
  name: string;
  value: number | string | string[] | null;
  from: string[];
}

export interface DryRun {
  dry_run: true;
  cwd: string;
  policies: string[];
  grant: { basis: Grant['basis']; scopes: Scope[] };
  /** The scopes that are trusted or asked for, and yet not granted. */
  withheld: { scope: Scope; from: string[] }[];
  limits: Limit[];
}

/** What a launch would get, and who set each limit. `asked` is before any bound, `given` the flags in it. */
export function dryRunOf(
  { settings, grant }: { settings: Settings; grant: Grant },
  asked: Settings,
  given: ReadonlySet<string>,
): DryRun {
  const { bounds = [], narrowing } = grant;
  const sources = (flag: string, isAsked: boolean, sets: (bound: Bound) => unknown): string[] => {
    const all = [
      ...(isAsked && given.has(flag) ? [flag] : []),
      ...bounds.filter(sets).map(({ source }) => source),
    ];
    return all.length > 0 ? all : ['the default'];
  };
  const limit = (flag: string, value: Limit['value'], from: string[]): Limit => ({
    name: flag.slice(2).replace('-', '_'),
    value,
    from,
  });
  const numbers = (['seconds', 'turns', 'tokens', 'cost_usd'] as const).map((name) => {
    const [flag, value] = [LIMIT_FLAGS[name], limitOf(name, settings.limits)];
    const isAsked = asked.limits[name] === value;
    return limit(
      flag,
      value,
      sources(flag, isAsked, ({ limits }) => limits?.[name] === value),
    );
  });
  const { sandbox } = settings;
  const withheld = ALL_SCOPES.filter(
    (scope) =>
      obstaclesTo(scope, grant).length > 0 &&
      [...grant.trusted, ...grant.confirmed, ...(asked.narrowing.only ?? [])].includes(scope),
  );
  return {
    dry_run: true,
    cwd: settings.cwd,
    policies: settings.policies ?? [],
    grant: { basis: grant.basis, scopes: grantedScopes(grant) },
    withheld: withheld.map((scope) => ({ scope, from: whyWithheld(scope, grant, asked, given) })),
    limits: [
      limit(
        '--sandbox',
        sandbox,
        sources('--sandbox', asked.sandbox === sandbox, (each) => each.sandbox === sandbox),
      ),
      limit(
        '--host',
        narrowing.hosts ?? null,
        sources('--host', true, ({ hosts }) => hosts),
      ),
      limit(
        '--only-tool',
        narrowing.tools,
        sources('--only-tool', true, ({ tools }) => tools),
      ),
      ...numbers,
    ],
  };
}

function whyWithheld(
  scope: Scope,
  grant: Grant,
  asked: Settings,
  given: ReadonlySet<string>,
): string[] {
  const { only, deny } = asked.narrowing;
  const leaving = [
    { source: given.has('--only') ? '--only' : 'the review', only },
    { source: '--deny', deny },
    ...(grant.bounds ?? []),
  ];
  const sources = leaving.filter((each) => isLeftOut(scope, each)).map(({ source }) => source);
  if (sources.length > 0) return sources;
  return [grant.trusted.includes(scope) ? 'no --confirm' : 'not trusted'];
}

export function dryRunView(
  { cwd, policies, grant, withheld, limits }: DryRun,
  host: Host,
): ViewBlock[] {
  const { line, table, tone } = view;
  const origin = (from: readonly string[]) =>
    tone('dim', from.map((source) => displayPath(source, host)).join(', '));
  const shown = (value: Limit['value']): string =>
    Array.isArray(value) ? value.join(', ') || 'none' : String(value ?? 'any');
  const rows = [
    ...grant.scopes.map((scope) => [
      scope,
      tone('good', 'granted'),
      origin([grant.basis === 'trust' ? 'trust' : '--allow']),
    ]),
    ...withheld.map(({ scope, from }) => [scope, tone('warning', 'withheld'), origin(from)]),
    ...limits.map(({ name, value, from }) => [name, shown(value), origin(from)]),
  ];
  return [
    line(`Nothing was started. A run in ${cwd} would get:`),
    table(rows, { indent: 2, overflow: 'wrap' }),
    line(
      tone('dim', 'Policy: '),
      policies.map((file) => displayPath(file, host)).join(', ') || 'none',
    ),
  ];
}
