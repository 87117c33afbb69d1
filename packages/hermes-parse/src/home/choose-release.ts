import { basename, dirname, join } from 'node:path';
import type { GuardedReader } from '../files/guarded-reader.ts';
import { HERMES_VERSION } from '../hermes-version.ts';
import { yamlField, yamlText } from '../syntax/yaml/node.ts';
import { readYaml } from '../syntax/yaml/read-yaml.ts';
import { listProfiles, splitHome } from './hermes-home.ts';
import {
  compareVersions,
  type HermesRelease,
  knownRelease,
  type KnownVersion,
  parseVersion,
  RELEASES,
} from './releases.ts';

/** The release whose rules apply, and why. */
export interface ChosenRelease extends HermesRelease {
  chosenBy: 'option' | 'checkout' | 'config_version' | 'default';
  /** A clause: `config.yaml has _config_version 50`. */
  reason: string;
  /** What shows a release past the newest that we know, if anything does. The file is absolute. */
  newer: { file: string; reason: string } | undefined;
}

interface Sign extends Pick<ChosenRelease, 'chosenBy' | 'reason'> {
  file: string;
  /** The oldest known release that is no older than the sign. Undefined past the newest. */
  version: KnownVersion | undefined;
}

/** Where a checkout of Hermes states its version. An unstamped one may say `0.0.0`. */
const CHECKOUT_VERSIONS = [
  ['install-stamp.json', /"baseVersion"\s*:\s*"([^"]+)"/],
  ['hermes_cli/__init__.py', /^__version__ *= *["']([^"']+)["']/m],
  ['pyproject.toml', /^version *= *["']([^"']+)["']/m],
] as const;

/**
 * Which release to follow in a home, or a checkout, and all its profiles: the one asked for, else
 * the newest that its files show, else the newest that we know. One between two that we know is
 * read as the later, which does more. One past them all is reported.
 * @throws RangeError if `asked` is not a version.
 */
export function chooseRelease(
  reader: GuardedReader,
  home: string | undefined,
  asked?: string,
): ChosenRelease {
  const fault = asked === undefined ? undefined : versionFault(asked);
  if (fault) throw new RangeError(fault);
  const shown = home === undefined ? [] : signsIn(reader, home);
  const signs: Sign[] =
    asked === undefined
      ? shown
      : [{ ...signOf(asked, reader.root), chosenBy: 'option', reason: `${asked} was asked for` }];
  const newer = [...shown, ...signs].find(({ version }) => version === undefined);
  if (newer) {
    reader.report(newer.file, {
      code: 'hermes_newer',
      severity: 'warning',
      message: `${newer.reason}, which is newer than Hermes ${HERMES_VERSION}, the newest that this tool knows. Hermes may do more than is reported. Upgrade this tool.`,
    });
  }
  const [newest] = signs.toSorted((left, right) =>
    compareVersions(right.version ?? '999.0', left.version ?? '999.0'),
  );
  return {
    ...knownRelease(newest?.version ?? HERMES_VERSION),
    chosenBy: newest?.chosenBy ?? 'default',
    reason: newest?.reason ?? 'the newest known, as nothing here shows a release',
    newer: newer && { file: newer.file, reason: newer.reason },
  };
}

/** The home in whose skills, plugins or hooks a folder lies. */
export function homeAround(reader: GuardedReader, folder: string): string | undefined {
  const parent = dirname(folder);
  if (parent === folder) return undefined;
  const isPart = /^(?:skills|plugins|desktop-plugins|hooks)$/.test(basename(folder));
  return isPart && reader.stat(join(parent, 'config.yaml')) ? parent : homeAround(reader, parent);
}

/** Why a text cannot name a release, if it cannot. */
export function versionFault(text: string): string | undefined {
  if (parseVersion(text)) return undefined;
  return `"${text}" is not a version of Hermes. Write one such as ${RELEASES[0].version} or ${HERMES_VERSION}.`;
}

function signsIn(reader: GuardedReader, home: string): Sign[] {
  const { root } = splitHome(home);
  const homes = root === home ? listProfiles(reader, home).map(({ folder }) => folder) : [home];
  const checkout = reader.isFolder(join(home, 'hermes_cli')) ? home : join(root, 'hermes-agent');
  return [
    ...checkoutSigns(reader, checkout).slice(0, 1),
    ...homes.flatMap((folder) => configSign(reader, join(folder, 'config.yaml')) ?? []),
  ];
}

function checkoutSigns(reader: GuardedReader, checkout: string): Sign[] {
  return CHECKOUT_VERSIONS.flatMap(([name, pattern]): Sign | [] => {
    const file = join(checkout, name);
    const read = reader.readText(file);
    const version = (read.ok && pattern.exec(read.text)?.[1]) || '';
    if (!parseVersion(version)?.some(Boolean)) return [];
    const reason = `${reader.relative(file)} has version ${version}`;
    return { ...signOf(version, file), chosenBy: 'checkout', reason };
  });
}

function signOf(shown: string, file: string): Pick<Sign, 'file' | 'version'> {
  const release = RELEASES.find(({ version }) => compareVersions(version, shown) >= 0);
  return { file, version: release?.version };
}

function configSign(reader: GuardedReader, file: string): Sign | undefined {
  const read = reader.readText(file);
  if (!read.ok) return undefined;
  const yaml = readYaml(read.text);
  // A file that Hermes rejects still shows which Hermes wrote it.
  const written = yaml.ok
    ? yamlText(yamlField(yaml.root, '_config_version'))
    : /^_config_version: *["']?(\d+)/m.exec(read.text)?.[1];
  if (!/^\d{1,9}$/.test(written ?? '')) return undefined;
  return {
    file,
    version: RELEASES.find(({ configVersion }) => configVersion >= Number(written))?.version,
    chosenBy: 'config_version',
    reason: `${reader.relative(file)} has _config_version ${written}`,
  };
}
