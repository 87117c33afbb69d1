import { lstatSync, readFileSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, normalize } from 'node:path';
import type { Author } from '../text/author.ts';
import { CommandError, messageOf } from '../errors.ts';
import { HANDOFF_VERSION, type Handoff } from '../formats/handoff.ts';
import { sha256 } from '../hash.ts';
import { renderJson } from '../text/json.ts';
import { writeFolderAtomic } from './atomic-folder.ts';
import { notOurs, writing } from './destination.ts';
import { HANDOFF_FILE } from './handoff-folder.ts';
import type { OutputFile } from './output-file.ts';
import { readHandoff } from './read-handoff.ts';

export interface Artifact extends OutputFile {
  description: string;
  /** The source's own content, kept as evidence. */
  untrusted?: boolean;
}

/** A handoff without the parts that follow from its author and its artifacts. */
export type HandoffDraft = Omit<
  Handoff,
  'schema_version' | 'generator' | 'generator_version' | 'artifacts' | 'files_written'
> & {
  /** Files written besides the artifacts. */
  files_written?: string[];
};

/**
 * Writes the artifacts and their `handoff.json` to `folder`, replacing an earlier handoff there.
 * Files that we did not write, or that were edited since, are never replaced or removed.
 */
export function writeHandoff(
  folder: string,
  draft: HandoffDraft,
  artifacts: readonly Artifact[],
  author: Author,
): Handoff {
  const escaping = artifacts.find(({ path }) => !staysInside(path));
  if (escaping) throw new Error(`Artifact path ${escaping.path} leaves its folder`);
  const handoff = describe(draft, artifacts, author);
  const verbatim = new Set(artifacts.map(({ path }) => path));
  // A masked path would no longer name its file.
  const content = renderJson(handoff, (text) => (verbatim.has(text) ? text : author.mask(text)));
  const files = [...artifacts, { path: HANDOFF_FILE, content }];
  writing(folder, () => writeFolderAtomic(folder, files, replaceable(folder, files, author)));
  return handoff;
}

function describe(draft: HandoffDraft, artifacts: readonly Artifact[], author: Author): Handoff {
  return {
    schema_version: HANDOFF_VERSION,
    generator: author.name,
    generator_version: author.version,
    ...draft,
    files_written: [
      ...(draft.files_written ?? []),
      ...artifacts.map(({ path }) => path),
      HANDOFF_FILE,
    ],
    artifacts: artifacts.map((artifact) => ({
      path: artifact.path,
      sha256: sha256(artifact.content),
      description: artifact.description,
      private: artifact.private ?? false,
      untrusted: artifact.untrusted ?? false,
    })),
  };
}

/** The files in `folder` that make way. Throws if any other file is in the way. */
function replaceable(folder: string, files: readonly OutputFile[], author: Author): string[] {
  const status = statSync(folder, { throwIfNoEntry: false });
  if (!status) return [];
  if (!status.isDirectory()) throw notOurs(folder, 'is not a folder');

  const earlier = earlierArtifacts(folder, author);
  const ours = new Set(earlier ? [HANDOFF_FILE] : []);
  for (const [path, hash] of earlier ?? []) if (hashAt(folder, path) === hash) ours.add(path);
  for (const { path, content } of files) {
    const blocker = firstNonFolder(folder, path);
    if (blocker === undefined || ours.has(blocker)) continue;
    // Replacing a file with its equal loses nothing.
    if (hashAt(folder, path) === sha256(content)) ours.add(path);
    else
      throw notOurs(
        join(folder, blocker),
        earlier?.has(blocker) ? 'was edited after we wrote it' : 'is not one of our files',
      );
  }
  return [...ours];
}

function earlierArtifacts(folder: string, author: Author): Map<string, string> | undefined {
  if (firstNonFolder(folder, HANDOFF_FILE) === undefined) return undefined;
  try {
    const { generator, artifacts } = readHandoff(folder);
    if (generator !== author.name) throw notOurs(folder, `holds a handoff of ${generator}`);
    return new Map(
      artifacts
        .filter(({ path }) => staysInside(path))
        .map(({ path, sha256: hash }) => [path, hash]),
    );
  } catch (error) {
    if (!(error instanceof CommandError && error.code === 'handoff_unreadable')) throw error;
    const why = `is damaged or not ours (${messageOf(error.cause)})`;
    throw notOurs(join(folder, HANDOFF_FILE), why);
  }
}

/** The first part of `path` that exists and is no plain folder. Links are never followed. */
function firstNonFolder(root: string, path: string): string | undefined {
  const above = dirname(path) === '.' ? undefined : firstNonFolder(root, dirname(path));
  if (above !== undefined) return above;
  const status = lstatSync(join(root, path), { throwIfNoEntry: false });
  return status && !status.isDirectory() ? path : undefined;
}

function hashAt(root: string, path: string): string | undefined {
  const isPlainFile = firstNonFolder(root, path) === path && lstatSync(join(root, path)).isFile();
  return isPlainFile ? sha256(readFileSync(join(root, path))) : undefined;
}

function staysInside(path: string): boolean {
  return (
    !isAbsolute(path) && normalize(path) === path && path !== '.' && !path.split('/').includes('..')
  );
}
