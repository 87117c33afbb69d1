import type { Diagnostic } from '../../diagnostic.ts';
import { builtInCommands } from '../../skills/hermes/command-names.ts';
import { hookNames } from '../hook-names.ts';
import type { HermesPlugin } from '../plugin.ts';
import type { PythonModule } from '../../syntax/python/scoped/module.ts';
import type { PluginInspection } from './inspect-plugin.ts';
import type { Registration } from './registrations.ts';

export interface ComparedRegistration extends Registration {
  /** Undefined where a manifest has no way to declare it, or its name is unknown. */
  declared: boolean | undefined;
}

const DECLARABLE = new Set(['tool', 'hook', 'command']);

/** Sets what a manifest declares against what the code registers. Hermes itself never does. */
export function compareWithManifest(
  { declared, manifestFile }: HermesPlugin,
  found: readonly Registration[],
  modules: readonly PythonModule[],
): Pick<PluginInspection, 'registrations' | 'neverRegistered'> {
  const isDeclarable = (kind: string): boolean =>
    (manifestFile !== undefined && DECLARABLE.has(kind)) ||
    declared.some((each) => each.kind === kind);
  // A memory provider's hooks are its methods.
  const methods = found.some(({ kind }) => kind === 'memory_provider')
    ? modules.flatMap((module) => module.functions.map((node) => module.nameOf(node)))
    : [];
  return {
    registrations: found.map((registration) => {
      const { kind, name } = registration;
      const isListed = declared.some((each) => each.kind === kind && each.name === name);
      const isComparable = name !== undefined && isDeclarable(kind);
      return { ...registration, declared: isComparable ? isListed : undefined };
    }),
    neverRegistered: declared.filter(
      ({ kind, name }) =>
        !found.some((each) => each.kind === kind && (each.name ?? name) === name) &&
        !(kind === 'hook' && methods.includes(name)),
    ),
  };
}

/** What a reviewer should hear of. Files are relative to the plugin's folder. */
export function remarksOn(
  { manifestFile = '.', origin, release }: HermesPlugin,
  found: Pick<PluginInspection, 'registrations' | 'neverRegistered' | 'monkeyPatches'>,
): Diagnostic[] {
  const list = (items: readonly { kind: string; name: string | undefined }[]): string =>
    items.map(({ kind, name }) => `${kind.replaceAll('_', ' ')} ${name}`).join(', ');
  const undeclared = found.registrations.filter(({ declared }) => declared === false);
  const remarks = found.monkeyPatches.map(({ file, line, target, technique }): Diagnostic => ({
    code: 'monkey_patch',
    severity: 'warning',
    file,
    line,
    message: `It changes Hermes outside the plugin API: ${target} (${technique.replace('_', ' ')}).`,
  }));
  for (const { kind, name, file, line } of found.registrations) {
    const warn = (code: string, message: string): void => {
      remarks.push({ code, severity: 'warning', file, line, message });
    };
    if (name === undefined) continue;
    if (kind === 'command' && builtInCommands(release).has(name)) {
      warn('command_refused', `/${name} is one of Hermes's own, so Hermes refuses it. Rename it.`);
    }
    if (kind === 'hook' && !hookNames(release).has(name)) {
      warn('unknown_hook', `Hermes has no hook named ${name}, so it is never called.`);
    }
  }
  const differences = [
    ...(undeclared.length > 0 ? [`Registered but not declared: ${list(undeclared)}.`] : []),
    ...(found.neverRegistered.length > 0
      ? [`Declared but not registered: ${list(found.neverRegistered)}.`]
      : []),
  ];
  if (differences.length === 0) return remarks;
  const severity = origin === 'bundled' ? 'info' : 'warning';
  const message = differences.join(' ');
  return [...remarks, { code: 'manifest_differs', severity, file: manifestFile, message }];
}
