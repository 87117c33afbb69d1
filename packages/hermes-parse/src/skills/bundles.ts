import { join, parse } from 'node:path';
import type { GuardedReader } from '../files/guarded-reader.ts';
import { yamlField, type YamlMap } from '../syntax/yaml/node.ts';
import { isTruthy, pythonString } from '../syntax/yaml/python-values.ts';
import { readYamlFile } from '../syntax/yaml/yaml-file.ts';
import { commandSlug } from './hermes/command-names.ts';
import { lookUp } from './resolve-skill.ts';
import type { SkillScan } from './scan-skills.ts';
import type { SkillIndex } from './skill-index.ts';

export interface BundleMember {
  /** As the bundle names it; `resolveSkill` takes this. */
  reference: string;
  /** Undefined where it is missing or ambiguous, and so skipped. */
  skillId: string | undefined;
}

/** Several skills that one slash command loads together. */
export interface Bundle {
  name: string;
  /** With its slash. */
  command: string;
  description: string;
  instruction: string;
  members: BundleMember[];
  /** Relative to the scanned folder. */
  file: string;
  profile: string;
}

/** A profile's bundles, in Hermes's order: of two with one command, the first wins. */
export function readBundles(reader: GuardedReader, index: SkillIndex): Bundle[] {
  const profile = index.library.home?.profile;
  if (!profile) return [];
  const folder = join(profile.folder, 'skill-bundles');
  const names = (reader.list(folder) ?? []).map(({ name }) => name);
  const files = ['.yaml', '.yml'].flatMap((ending) =>
    names.filter((name) => name.endsWith(ending)),
  );
  return files.flatMap((fileName): Bundle[] => {
    const path = join(folder, fileName);
    const fields = readYamlFile(reader, path, { dialect: index.library.release.yaml });
    if (!fields) return [];
    const name = text(fields, 'name') || parse(fileName).name;
    const members = readMembers(reader, index, path, fields);
    const slug = commandSlug(name, index.library.release);
    if (members.length === 0 || !slug) {
      const message =
        'Hermes skips this bundle: it needs a list of skills, and a name with a letter or digit.';
      reader.report(path, { code: 'bundle_invalid', severity: 'warning', message });
      return [];
    }
    return [
      {
        name,
        command: `/${slug}`,
        description: text(fields, 'description'),
        instruction: text(fields, 'instruction'),
        members,
        file: reader.relative(path),
        profile: profile.name,
      },
    ];
  });
}

/** The bundle that a cron job's skill entry means. It wins over a skill of that name. */
export function resolveBundle(
  scan: SkillScan,
  reference: string,
  profile: string,
): Bundle | undefined {
  const command = `/${reference.trim().replace(/^\/+/, '').replaceAll('_', '-')}`;
  return scan.bundles.find((bundle) => bundle.profile === profile && bundle.command === command);
}

function readMembers(
  reader: GuardedReader,
  index: SkillIndex,
  path: string,
  fields: YamlMap,
): BundleMember[] {
  const list = yamlField(fields, 'skills');
  return (list?.kind === 'list' ? list.items : []).flatMap((item) => {
    const reference = pythonString(item).trim();
    if (!reference) return [];
    const matches = lookUp(reader, index, reference);
    if (matches.length === 1) return { reference, skillId: matches[0]?.id };
    reader.report(path, {
      code: 'bundle_member_skipped',
      severity: 'warning',
      line: item.line,
      message: `Hermes skips "${reference}", which is ${matches.length > 0 ? 'ambiguous' : 'not installed'}.`,
    });
    return { reference, skillId: undefined };
  });
}

function text(fields: YamlMap, key: string): string {
  const node = yamlField(fields, key);
  return isTruthy(node) ? pythonString(node).trim() : '';
}
