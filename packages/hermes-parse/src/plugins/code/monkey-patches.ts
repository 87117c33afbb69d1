import type { Evidence } from '../../effects/analysis.ts';
import { HERMES_MODULES } from '../../syntax/python/scoped/hermes-modules.ts';
import type { Resolver } from '../../syntax/python/scoped/resolver.ts';
import {
  argumentOf,
  calledName,
  type Expression,
  pathsOf,
  resolvedTexts,
} from '../../syntax/python/scoped/value.ts';
import { evidenceAt } from './evidence.ts';

/** A change to Hermes itself, made outside its plugin API. */
export interface MonkeyPatch extends Evidence {
  /** Dotted. It ends in `*` where the attribute's name is known only at run time. */
  target: string;
  technique: 'rebind' | 'mutate' | 'replace_module' | 'recompile';
}

type Change = Pick<MonkeyPatch, 'target' | 'technique'>;

const MUTATOR = /^(?:add|append|clear|discard|extend|insert|pop|remove|setdefault|update)$/;
/** A constant or a private name, as opposed to an object whose `add` is an API. */
const TABLE = /\.(?:_\w+|[A-Z][A-Z\d_]+)$/;

export function findMonkeyPatches(resolver: Resolver): MonkeyPatch[] {
  const { code } = resolver;
  const places = [
    ...code.modules.flatMap((module) =>
      module.targets.map((node) => ({
        at: { module, node: node.parent ?? node },
        changes: assigned({ module, node }, resolver),
      })),
    ),
    ...code.calls.map((at) => ({ at, changes: changedByCall(at, resolver) })),
  ];
  const patches = new Map<string, MonkeyPatch>();
  for (const { at, changes } of places) {
    for (const { target, technique: given } of changes) {
      if (!HERMES_MODULES.has(target.replace(/\..*/, '')) || code.owns(target)) continue;
      const technique = target.endsWith('.__code__') ? 'recompile' : given;
      const key = `${technique} ${target}`;
      if (patches.has(key)) continue;
      patches.set(key, { ...evidenceAt(`patch.${technique}`, at), target, technique });
    }
  }
  return [...patches.values()];
}

function assigned(target: Expression, resolver: Resolver): Change[] {
  const { module, node } = target;
  const owner = node.firstChild;
  const owners = pathsOf(resolver.valuesOf(owner ? { module, node: owner } : undefined));
  if (owners.length === 0) return [];
  const names = resolver.attributeNames(target);
  if (owners.includes('sys.modules')) return changes(names, 'replace_module');
  const isAttribute =
    node.lastChild?.name === 'PropertyName' || /__dict__$|^vars\(/.test(module.textOf(owner));
  return isAttribute ? rebound(owners, names) : changes(owners, 'mutate');
}

function changedByCall(call: Expression, resolver: Resolver): Change[] {
  const { module, node } = call;
  const name = calledName(call);
  const argument = (position: number, keyword = '') =>
    resolver.valuesOf(argumentOf(call, position, keyword));
  const receiver = node.firstChild?.name === 'MemberExpression' && node.firstChild.firstChild;

  if (
    name === 'setattr' ||
    name === 'delattr' ||
    module.textOf(node.firstChild).endsWith('patch.object')
  ) {
    return rebound(pathsOf(argument(0)), resolvedTexts(argument(1)));
  }
  if (name === 'patch') {
    const callees = pathsOf(resolver.valuesOf({ module, node: node.firstChild ?? node }));
    const isMock = callees.some((path) => path.endsWith('mock.patch'));
    return isMock ? changes(resolvedTexts(argument(0, 'target')), 'rebind') : [];
  }
  if (name === 'reload') return changes(pathsOf(argument(0)), 'recompile');
  if (name === 'exec' && !receiver) return changes(pathsOf(argument(1, 'globals')), 'recompile');
  if (name === 'getsource' || name === 'getsourcelines') {
    const compiles = ['exec', 'compile'].some((builtIn) =>
      resolver.code.callsTo(builtIn).some((each) => each.node.firstChild?.name === 'VariableName'),
    );
    return compiles ? changes(pathsOf(argument(0)), 'recompile') : [];
  }
  if (!receiver || !MUTATOR.test(name)) return [];
  const owners = pathsOf(resolver.valuesOf({ module, node: receiver }));
  if (/__dict__$|^vars\(/.test(module.textOf(receiver))) return rebound(owners, []);
  return changes(
    owners.filter((path) => TABLE.test(path)),
    'mutate',
  );
}

function rebound(owners: readonly string[], names: readonly string[]): Change[] {
  const targets = owners.flatMap((owner) =>
    (names.length > 0 ? names : ['*']).map((name) => `${owner}.${name}`),
  );
  return changes(targets, 'rebind');
}

function changes(targets: readonly string[], technique: Change['technique']): Change[] {
  return targets.map((target) => ({ target, technique }));
}
