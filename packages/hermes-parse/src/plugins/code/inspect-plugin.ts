import { LIMITS, ourLimit } from '../../limits.ts';
import { basename, join } from 'node:path';
import type { Diagnostic } from '../../diagnostic.ts';
import type { Analysis } from '../../effects/analysis.ts';
import type { ContentFile } from '../../effects/skill-content.ts';
import { isTest } from '../../effects/skill/file-kinds.ts';
import { GuardedReader } from '../../files/guarded-reader.ts';
import { contentFiles, type FolderFiles } from '../../skills/folder-files.ts';
import type { DeclaredName, HermesPlugin } from '../plugin.ts';
import { parseModule, type PythonModule } from '../../syntax/python/scoped/module.ts';
import { PythonPackage } from '../../syntax/python/scoped/package.ts';
import { Resolver } from '../../syntax/python/scoped/resolver.ts';
import { compareWithManifest, type ComparedRegistration, remarksOn } from './comparison.ts';
import { declaredRegistrations } from './declared-parts.ts';
import { type MemoryStorage, memoryStorageOf } from './memory-storage.ts';
import { findMonkeyPatches, type MonkeyPatch } from './monkey-patches.ts';
import { pluginEffects } from './plugin-effects.ts';
import { findRegistrations } from './registrations.ts';

/** What a plugin's files show. None of it depends on the profile. */
export interface PluginInspection {
  analysis: Analysis;
  registrations: ComparedRegistration[];
  /** Declared, and not seen in the code. */
  neverRegistered: DeclaredName[];
  monkeyPatches: MonkeyPatch[];
  /** Undefined unless it is a memory provider. */
  memoryStorage: MemoryStorage | undefined;
  diagnostics: Diagnostic[];
}

const TEST_MODULE = /(?:^|\.)(?:tests?|__tests__|test_\w*)(?:\.|$)/;

/** Parses a plugin's code. Nothing is imported or run. */
export function inspectPlugin(plugin: HermesPlugin, folder: FolderFiles): PluginInspection {
  const all = contentFiles(folder, plugin.codeFile);
  const main = modulesOf(all.filter(({ path }) => !isTest(path)));
  const tests = all.filter(({ path }) => isTest(path));
  // Tests patch and register for their own ends, and count only where they would be imported.
  // Hermes itself imports every file beside a memory or cron provider's `__init__.py`.
  // What is not imported as a Python package may start any of its files.
  const usesTests =
    ['portable', 'desktop', 'unknown'].includes(plugin.kind) ||
    main.some(({ imports }) => imports.some((path) => TEST_MODULE.test(path))) ||
    (plugin.offers.length > 0 && tests.some(({ path }) => !path.includes('/')));
  const modules = usesTests ? [...main, ...modulesOf(tests)] : main;
  const files = usesTests ? all : all.filter(({ path }) => !isTest(path));

  const resolver = new Resolver(new PythonPackage(modules, basename(plugin.folder)));
  const found = [...findRegistrations(resolver), ...declaredRegistrations(plugin)];
  const analysis = pluginEffects(plugin, files, found);
  if (!usesTests) analysis.unanalysed.push(...tests.slice(0, 1).map(testsLeftOut));
  const parsed = new Set(modules.map(({ file }) => file));
  analysis.unanalysed.push(
    ...files.filter((file) => isPython(file) && !parsed.has(file.path)).map(notParsed),
  );
  const inspection = {
    analysis,
    ...compareWithManifest(plugin, found, modules),
    monkeyPatches: findMonkeyPatches(resolver),
    memoryStorage:
      (plugin.entryPoint && plugin.kind === 'exclusive') ||
      found.some(({ kind }) => kind === 'memory_provider')
        ? memoryStorageOf(analysis, modules)
        : undefined,
  };
  const reader = new GuardedReader(plugin.tree.root, plugin.tree.source);
  for (const { file, ...remark } of remarksOn(plugin, inspection)) {
    reader.report(join(plugin.folder, file), remark);
  }
  return { ...inspection, diagnostics: reader.diagnostics };
}

function modulesOf(files: readonly ContentFile[]): PythonModule[] {
  return files.filter(isPython).flatMap(({ path, text = '' }) => parseModule(path, text) ?? []);
}

function isPython({ path, text }: ContentFile): boolean {
  return text !== undefined && path.endsWith('.py');
}

function notParsed({ path }: ContentFile): Analysis['unanalysed'][number] {
  const limit = ourLimit(LIMITS.pythonRereads, 'readings');
  return {
    file: path,
    reason: `what it registers or patches is unknown: it is too tangled to parse within ${limit}`,
    runnable: true,
  };
}

function testsLeftOut({ path }: ContentFile): Analysis['unanalysed'][number] {
  return { file: path, reason: 'tests, which the plugin does not import', runnable: false };
}
