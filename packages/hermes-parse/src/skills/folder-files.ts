import type { Diagnostic } from '../diagnostic.ts';
import type { ContentFile } from '../effects/skill-content.ts';
import { decodeText, looksBinary } from '../files/decode-text.ts';
import type { GuardedReader } from '../files/guarded-reader.ts';
import { compareText } from '../files/paths.ts';
import type { LeftOutFile, SkillFile } from './folder-walk.ts';
import { sha256 } from '../files/sha256.ts';

/** What a skill or a plugin is made of. */
export interface FolderFiles {
  /** Every file that was read, by path. These may be copied. */
  files: SkillFile[];
  leftOut: LeftOutFile[];
  /** Of its files' paths and hashes, and of the paths of what was left out. */
  contentSha256: string;
  diagnostics: Diagnostic[];
  /** Absolute. */
  filesRead: string[];
}

const HEAD_BYTES = 512;

export function folderFiles(
  walked: Pick<FolderFiles, 'files' | 'leftOut'>,
  reader: GuardedReader,
): FolderFiles {
  const files = walked.files.toSorted(byPath);
  const leftOut = walked.leftOut.toSorted(byPath);
  // A clone's history and a user's own credentials are no part of what was published.
  const unread = leftOut.filter(({ code }) => code !== 'git_folder' && code !== 'secret_file');
  const listing = [
    ...files.map(({ sha256: hash, path }) => `${hash}  ${path}\0`),
    ...unread.map(({ path }) => `left-out  ${path}\0`),
  ];
  return {
    files,
    leftOut,
    contentSha256: sha256(listing.join('')),
    diagnostics: reader.diagnostics,
    filesRead: reader.filesRead,
  };
}

/** The files as the effects engine takes them. `mainFile` is read, whatever it looks like. */
export function contentFiles({ files, leftOut }: FolderFiles, mainFile?: string): ContentFile[] {
  return [
    ...files.map(({ path, bytes, executable }) => {
      const head = looksBinary(bytes) ? bytes.subarray(0, HEAD_BYTES) : undefined;
      const text = head && path !== mainFile ? undefined : decodeText(bytes).text;
      return { path, text, head, executable };
    }),
    ...leftOut.map(({ path, reason, executable }) => ({ path, refusal: reason, executable })),
  ];
}

function byPath(left: { path: string }, right: { path: string }): number {
  return compareText(left.path, right.path);
}
