import { basename } from 'node:path';
import { parse, TomlError } from 'smol-toml';
import type { GuardedReader } from '../../files/guarded-reader.ts';
import { parseModule } from '../../syntax/python/scoped/module.ts';
import { PythonPackage } from '../../syntax/python/scoped/package.ts';
import { Resolver } from '../../syntax/python/scoped/resolver.ts';
import { argumentOf, resolvedTexts } from '../../syntax/python/scoped/value.ts';

/** The entry points of a group that one file declares: `module` or `module:attribute`, by name. */
export function readEntryPointFile(
  reader: GuardedReader,
  path: string,
  group: string,
): [string, string][] {
  const file = reader.readText(path);
  if (!file.ok || !file.text.includes(group)) return [];
  if (basename(path) === 'setup.py') return pairs(linesOfSetupCall(file.text, group));
  if (basename(path) !== 'pyproject.toml') return pairs(linesOfIniSection(file.text, group));
  try {
    return entriesOfProject(parse(file.text), group);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const message = 'It is not valid TOML, so its entry points were not read. Mend this line.';
    reader.report(path, { code: 'invalid_toml', severity: 'error', line: error.line, message });
    return [];
  }
}

function entriesOfProject(document: unknown, group: string): [string, string][] {
  const table =
    tableAt(document, 'project', 'entry-points', group) ??
    tableAt(document, 'tool', 'poetry', 'plugins', group);
  return Object.entries(table ?? {}).filter(
    (entry): entry is [string, string] => typeof entry[1] === 'string',
  );
}

function tableAt(value: unknown, ...[key, ...rest]: string[]): object | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  return key === undefined ? value : tableAt(Reflect.get(value, key), ...rest);
}

/** A section of `entry_points.txt`, or the indented value of a key in `setup.cfg`. */
function linesOfIniSection(text: string, group: string): string[] {
  const lines = text.split('\n');
  const section = lines.findIndex((line) => line.trim() === `[${group}]`);
  const start = section < 0 ? lines.findIndex((line) => line.startsWith(group)) : section;
  if (start < 0) return [];
  const rest = lines.slice(start + 1);
  const end = rest.findIndex((line) => (section < 0 ? /^\S/ : /^\s*\[/).test(line));
  const onFirstLine = lines[start]?.replace(/^[^=]*=?/, '') ?? '';
  return [onFirstLine, ...(end < 0 ? rest : rest.slice(0, end))];
}

function linesOfSetupCall(source: string, group: string): string[] {
  const module = parseModule('setup.py', source);
  const resolver = new Resolver(new PythonPackage(module ? [module] : [], 'setup'));
  return resolver.code.callsTo('setup').flatMap((call) => {
    const groups = resolver.valuesOf(argumentOf(call, undefined, 'entry_points'));
    return resolvedTexts(resolver.unpack(resolver.member(groups, group), 'item'));
  });
}

function pairs(lines: readonly string[]): [string, string][] {
  return lines.flatMap((line): [string, string][] => {
    const [name, target] = line.split('=').map((part) => part.trim());
    return name && target && !/^[#;]/.test(name) ? [[name, target]] : [];
  });
}
