import { HERMES_MODULES } from './hermes-modules.ts';
import type { PythonModule } from './module.ts';
import { calledName, type Expression } from './value.ts';

/** The Python files of one folder, which may import each other. */
export class PythonPackage {
  readonly calls: Expression[];
  readonly #byPath = new Map<string, PythonModule>();
  readonly #callsByName = new Map<string, Expression[]>();
  readonly #ownName: RegExp;

  /** @param name What absolute imports call it, alone or below `plugins`. */
  constructor(
    readonly modules: readonly PythonModule[],
    name: string,
  ) {
    const identifier = name.replace(/\W/g, '_');
    this.#ownName = new RegExp(`^(?:(?:hermes_)?plugins\\.(?:\\w+\\.)?)?${identifier}(?=\\.|$)`);
    for (const module of modules) {
      const path = `/${module.file}`.replace(/(?:\/__init__)?\.py$/, '').replaceAll('/', '.');
      this.#byPath.set(path, module);
    }
    this.calls = modules.flatMap((module) => module.calls.map((node) => ({ module, node })));
    for (const call of this.calls) {
      const called = calledName(call);
      const calls = this.#callsByName.get(called) ?? [];
      calls.push(call);
      this.#callsByName.set(called, calls);
    }
  }

  callsTo(name: string): readonly Expression[] {
    return this.#callsByName.get(name) ?? [];
  }

  /** Whether a dotted path leads into this package. */
  owns(path: string): boolean {
    return this.#relative(path) !== undefined;
  }

  /** The module and the top-level name that a dotted path stands for, if it is one of ours. */
  find(path: string): { module: PythonModule; name: string } | undefined {
    const own = this.#relative(path);
    if (own === undefined || this.#byPath.has(own)) return undefined;
    const dot = own.lastIndexOf('.');
    const module = this.#byPath.get(own.slice(0, dot));
    return module && { module, name: own.slice(dot + 1) };
  }

  #relative(path: string): string | undefined {
    if (path.startsWith('.')) return path;
    const prefix = this.#ownName.exec(path)?.[0];
    // A folder that is named like one of Hermes's modules does not take that module's place.
    if (prefix === undefined || HERMES_MODULES.has(prefix)) return undefined;
    return path.slice(prefix.length);
  }
}
