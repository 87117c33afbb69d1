import { join } from 'node:path';
import type { GuardedReader } from '../files/guarded-reader.ts';
import {
  yamlField,
  yamlItems,
  type YamlMap,
  type YamlNode,
  yamlText,
} from '../syntax/yaml/node.ts';
import { isTruthy, pythonString } from '../syntax/yaml/python-values.ts';
import { readYamlFile } from '../syntax/yaml/yaml-file.ts';

/** One profile's `config.yaml`. A missing or broken file gives Hermes's defaults, as in Hermes. */
export interface HermesConfig {
  /** Absolute. */
  file: string;
  /** Every setting, for `yamlField`. Values can be literal secrets: never quote them. */
  document: YamlMap | undefined;
  timezone: string | undefined;
  skills: {
    /** As written: `~` and variables are not expanded yet. */
    externalFolders: { path: string; line: number }[];
    disabled: string[];
    /** Further disabled names, by chat platform. */
    disabledByPlatform: Map<string, string[]>;
    templateVariables: boolean;
    inlineShell: boolean;
  };
  quickCommands: { name: string; runsShell: boolean; line: number }[];
}

export function readHermesConfig(reader: GuardedReader, home: string): HermesConfig {
  const file = join(home, 'config.yaml');
  const document = readYamlFile(reader, file);
  const skills = (key: string): YamlNode | undefined => yamlField(document, 'skills', key);
  const templateVariables = skills('template_vars');
  return {
    file,
    document,
    timezone: yamlText(yamlField(document, 'timezone'))?.trim() || undefined,
    skills: {
      externalFolders: yamlItems(skills('external_dirs')).flatMap((item) =>
        names(item).map((path) => ({ path, line: item.line })),
      ),
      disabled: names(skills('disabled')),
      disabledByPlatform: new Map(
        entries(skills('platform_disabled')).map(([platform, list]) => [platform, names(list)]),
      ),
      templateVariables: !templateVariables || isTruthy(templateVariables),
      inlineShell: isTruthy(skills('inline_shell')),
    },
    quickCommands: entries(yamlField(document, 'quick_commands')).map(([name, command]) => ({
      name,
      runsShell: yamlText(yamlField(command, 'type')) === 'exec',
      line: command.line,
    })),
  };
}

function names(node: YamlNode | undefined): string[] {
  return yamlItems(node).flatMap((item) => pythonString(item).trim() || []);
}

function entries(node: YamlNode | undefined): [string, YamlNode][] {
  return node?.kind === 'map' ? [...node.entries] : [];
}
