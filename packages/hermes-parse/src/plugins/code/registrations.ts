import type { Evidence } from '../../effects/analysis.ts';
import { words } from '../../words.ts';
import { isSecretName } from '../../secrets/secret-name.ts';
import type { Resolver } from '../../syntax/python/scoped/resolver.ts';
import { partsOf } from '../../syntax/python/scoped/syntax.ts';
import {
  argumentOf,
  calledName,
  type Expression,
  resolvedTexts,
  type ResolvedValue,
} from '../../syntax/python/scoped/value.ts';
import { endpointOf } from '../endpoint.ts';
import { evidenceAt } from './evidence.ts';

/** Something that a plugin's code hands to Hermes. */
export interface Registration extends Evidence {
  /** What follows `register_` in Hermes's API: `tool`, `hook`, `command`… and `model_provider`. */
  kind: string;
  /** Undefined where it is known only at run time. */
  name: string | undefined;
  endpoint: string | undefined;
  credentials: string[];
  aliases: string[];
}

/** These take a name first. */
export const NAMED_KINDS = words(`approval_transport automation_blueprint auxiliary_task cli_command
  command hook locale locale_dir mcp_call middleware platform platform_handler redaction_patterns
  skill slack_action_handler system_prompt_section telegram_handler tool`);
/** These take an object that has a name. */
export const PROVIDER_KINDS = words(`browser_provider computer_use_provider context_engine
  context_reference cron_scheduler dashboard_auth_provider image_gen_provider memory_provider
  secret_source terminal_environment_provider transcription_provider tts_provider
  video_gen_provider web_search_provider`);

const NAME_KEYWORDS = ['name', 'hook_name', 'kind', 'key', 'action_id', 'server'];
const FUNCTIONS = new Map([
  ['providers.register_provider', 'model_provider'],
  ['tools.registry.registry.register', 'tool'],
]);

export function findRegistrations(resolver: Resolver): Registration[] {
  const called = resolver.code.calls.flatMap((call) => {
    const kind = kindOf(call, resolver);
    return kind === undefined ? [] : registrationsAt(call, kind, resolver);
  });
  const hasMemory = called.some(({ kind }) => kind === 'memory_provider');
  const all = hasMemory ? called : [...called, ...memorySubclasses(resolver)];
  const identity = ({ kind, name, file, line }: Registration): string =>
    `${kind} ${name ?? `${file}:${line}`}`;
  const seen = new Set<string>();
  return all.filter((each) => !seen.has(identity(each)) && seen.add(identity(each)));
}

function kindOf(call: Expression, resolver: Resolver): string | undefined {
  const { module, node } = call;
  const callee = node.firstChild;
  if (!callee) return undefined;
  const written = calledName(call);
  if (written === 'call_mcp') return 'mcp_call';
  // A method is known by its name. Anything else may be an alias of one.
  if (callee.name === 'MemberExpression' && !written.startsWith('register')) return undefined;
  const names = resolver.valuesOf({ module, node: callee }).flatMap((value) => {
    if (value.kind === 'imported') return value.path;
    return value.kind === 'unknown' ? (value.attribute ?? []) : [];
  });
  return names
    .map((name) => FUNCTIONS.get(name) ?? /(?:^|\.)register_(\w+)$/.exec(name)?.[1] ?? '')
    .find((kind) => kind === 'model_provider' || NAMED_KINDS.has(kind) || PROVIDER_KINDS.has(kind));
}

function registrationsAt(call: Expression, kind: string, resolver: Resolver): Registration[] {
  const blank = { ...evidenceAt(`register.${kind}`, call), ...NOTHING_MORE, kind };
  const credentialsIn = (lists: ResolvedValue[]): string[] =>
    resolvedTexts(resolver.unpack(lists, 'item')).filter(isSecretName);
  if (NAMED_KINDS.has(kind)) {
    const required = resolver.valuesOf(argumentOf(call, undefined, 'requires_env', 'required_env'));
    return namesOf(resolver.valuesOf(argumentOf(call, 0, ...NAME_KEYWORDS))).map((name) => ({
      ...blank,
      name: kind === 'command' && name !== undefined ? commandName(name) : name,
      credentials: credentialsIn(required),
    }));
  }
  const given = argumentOf(call, 0, 'provider', 'profile', 'engine', 'source');
  return resolver.valuesOf(given).flatMap((provider) => {
    const field = (name: string): ResolvedValue[] => resolver.member([provider], name);
    return namesOf(field('name')).map((name) => ({
      ...blank,
      name,
      ...(kind === 'model_provider' && {
        endpoint: endpointOf(resolvedTexts(field('base_url'))[0]),
        credentials: credentialsIn(field('env_vars')),
        aliases: resolvedTexts(resolver.unpack(field('aliases'), 'item')),
      }),
    }));
  });
}

const NOTHING_MORE = { endpoint: undefined, credentials: [], aliases: [] };

/** Without a `register`, Hermes takes any subclass of `MemoryProvider`. */
function memorySubclasses(resolver: Resolver): Registration[] {
  return resolver.code.modules.flatMap((module) =>
    module.classes.flatMap((node) => {
      const base = partsOf(node.getChild('ArgList')).find((each) =>
        /(?:^|\.)MemoryProvider$/.test(module.textOf(each)),
      );
      if (!base) return [];
      const [name] = resolvedTexts(resolver.member([{ kind: 'syntax', module, node }], 'name'));
      const evidence = evidenceAt('register.memory_provider', { module, node: base });
      return [{ ...evidence, ...NOTHING_MORE, kind: 'memory_provider', name }];
    }),
  );
}

function namesOf(values: readonly ResolvedValue[]): (string | undefined)[] {
  const isOpen = values.length === 0 || values.some(({ kind }) => kind !== 'text');
  return [...resolvedTexts(values), ...(isOpen ? [undefined] : [])];
}

function commandName(name: string): string {
  return name.toLowerCase().trim().replace(/^\/+/, '').replaceAll(' ', '-');
}
