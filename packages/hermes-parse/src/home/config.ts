import { join } from 'node:path';
import type { GuardedReader } from '../files/guarded-reader.ts';
import {
  yamlField,
  yamlItems,
  type YamlMap,
  type YamlNode,
  yamlText,
} from '../syntax/yaml/node.ts';
import { isTruthy } from '../syntax/yaml/python-values.ts';
import { readYamlFile } from '../syntax/yaml/yaml-file.ts';
import { chooseRelease } from './choose-release.ts';
import { names, namesInString } from './config-lists.ts';
import type { HermesRelease } from './releases.ts';

/** As written: `~` and variables are not expanded yet. */
export interface ConfiguredFolder {
  path: string;
  line: number;
}

/** One profile's `config.yaml`, as its release reads it. A missing file gives Hermes's defaults. */
export interface HermesConfig {
  release: HermesRelease;
  /** The profile's folder, absolute. */
  home: string;
  /** Absolute. The file that `document` is from: `config.yaml`, or the copy that stands in for it. */
  file: string;
  /** Every setting, for `yamlField`. Values can be literal secrets: never quote them. */
  document: YamlMap | undefined;
  /** Hermes rejects the file, and so starts no gateway and runs no job's agent. */
  stopsHermes: boolean;
  /** We could not read the file, and Hermes may: what depends on it is unknown. */
  isUnread: boolean;
  timezone: string | undefined;
  disabledToolsets: string[];
  skills: {
    externalFolders: ConfiguredFolder[];
    createdFolder: ConfiguredFolder | undefined;
    trustedProjects: ConfiguredFolder[];
    disabled: string[];
    /** `skills.disabled` where it is one string: `skill_view` refuses any name that is part of it. */
    disabledText: string | undefined;
    /** Further disabled names, by chat platform. */
    disabledByPlatform: Map<string, string[]>;
    templateVariables: boolean;
    inlineShell: boolean;
  };
  quickCommands: { name: string; runsShell: boolean; line: number }[];
}

const GOOD_COPIES = { folder: 'backups/config', prefix: 'config.yaml.good.' };

export function readHermesConfig(
  reader: GuardedReader,
  home: string,
  release: HermesRelease = chooseRelease(reader, home),
): HermesConfig {
  const { has } = release;
  const ownFile = join(home, 'config.yaml');
  const own = readYamlFile(reader, ownFile, { dialect: release.yaml });
  const stopsHermes = !own && has.configBackups && isRejected(reader, ownFile);
  const file = (stopsHermes ? reportRejection(reader, home) : undefined) ?? ownFile;
  const document = file === ownFile ? own : readYamlFile(reader, file, { dialect: release.yaml });

  const turnedOff = (node: YamlNode | undefined, key: string): string[] => {
    const decoded = namesInString(node);
    if (!decoded) return names(node);
    reader.report(file, {
      code: 'list_as_string',
      severity: 'warning',
      line: node?.line,
      message: `${key} is a string that spells a list. Hermes 0.21 and later decode it, but 0.19 ignores it. Remove the outer quotes.`,
    });
    return has.listsAsStrings ? decoded : names(node);
  };
  // Hermes finds skills by the file itself, never by a copy.
  const skills = (key: string): YamlNode | undefined => yamlField(own, 'skills', key);
  const templateVariables = yamlField(document, 'skills', 'template_vars');
  const [createdFolder, discovery] = [skills('create_dir'), skills('project_discovery')];
  const findsProjects = has.projectSkills && !(discovery?.kind === 'boolean' && !discovery.value);
  const disabled = skills('disabled');
  return {
    release,
    home,
    file,
    document,
    stopsHermes,
    isUnread: !own && !stopsHermes && reader.wasLeftUnread(ownFile),
    timezone: yamlText(yamlField(document, 'timezone'))?.trim() || undefined,
    disabledToolsets: turnedOff(
      yamlField(document, 'agent', 'disabled_toolsets'),
      'agent.disabled_toolsets',
    ),
    skills: {
      externalFolders: folders(skills('external_dirs')),
      createdFolder:
        has.createdSkillsFolder && createdFolder?.kind === 'string'
          ? folders(createdFolder)[0]
          : undefined,
      trustedProjects: findsProjects ? folders(skills('trusted_project_dirs')) : [],
      disabled: turnedOff(disabled, 'skills.disabled'),
      disabledText: disabled?.kind === 'string' ? disabled.value : undefined,
      disabledByPlatform: new Map(
        entries(skills('platform_disabled')).map(([platform, list]) => [
          platform,
          turnedOff(list, `skills.platform_disabled.${platform}`),
        ]),
      ),
      templateVariables: !templateVariables || isTruthy(templateVariables),
      inlineShell: isTruthy(yamlField(document, 'skills', 'inline_shell')),
    },
    quickCommands: entries(yamlField(document, 'quick_commands')).map(([name, command]) => ({
      name,
      runsShell: yamlText(yamlField(command, 'type')) === 'exec',
      line: command.line,
    })),
  };
}

/** By Hermes, and not for a limit of ours. */
function isRejected(reader: GuardedReader, path: string): boolean {
  const codes = ['yaml_invalid', 'not_utf8', 'not_a_mapping'];
  return reader.diagnostics.some(
    ({ code, file }) => file === reader.relative(path) && codes.includes(code),
  );
}

/** Returns the copy that Hermes falls back on, if there is one. */
function reportRejection(reader: GuardedReader, home: string): string | undefined {
  const folder = join(home, GOOD_COPIES.folder);
  const newest = reader.list(folder)?.findLast(({ name }) => name.startsWith(GOOD_COPIES.prefix));
  const copy = newest && join(folder, newest.name);
  const standIn = copy ? `the settings in ${reader.relative(copy)}` : 'default settings';
  reader.report(join(home, 'config.yaml'), {
    code: 'config_rejected',
    severity: 'error',
    message: `Until this file is mended, Hermes starts no gateway and no job's agent, disables no skill, and chats with ${standIn}.`,
  });
  return copy;
}

function folders(node: YamlNode | undefined): ConfiguredFolder[] {
  return yamlItems(node).flatMap((item) => names(item).map((path) => ({ path, line: item.line })));
}

function entries(node: YamlNode | undefined): [string, YamlNode][] {
  return node?.kind === 'map' ? [...node.entries] : [];
}
