import { type Diagnostic, isUnread } from '../diagnostic.ts';
import { LIMITS, ourLimit } from '../limits.ts';
import { type DecodedText, decodeText, looksBinary, NOT_TEXT } from './decode-text.ts';
import { diskSource } from './disk-source.ts';
import type { DirectoryEntry, FileSource, FileStatus } from './file-source.ts';
import { compareText, isInTree, isSecretFile, relativeTo, withSlashes } from './paths.ts';

export const REFUSALS = {
  file_missing: 'It does not exist, or is a link that leads nowhere.',
  secret_file: 'It holds credentials, so it is never opened.',
  not_a_file: 'It is a folder, FIFO, socket or device, so it was not opened.',
  file_too_large: tooLarge(LIMITS.fileBytes),
  link_leaves_tree: 'It is a link that leaves the inspected folder, so it was not followed.',
  unreadable: 'It could not be read.',
} as const;

export type RefusalCode = keyof typeof REFUSALS;

/** Why a file was not read. */
export interface Refusal {
  ok: false;
  code: RefusalCode;
  reason: string;
}

export interface FileBytes {
  ok: true;
  bytes: Uint8Array;
  status: FileStatus;
}

export interface FileText extends FileBytes, DecodedText {}

export interface ReadOptions {
  /** Refuse the file unless, links resolved, it lies in this real folder and outside `.git`. */
  within?: string;
  maxBytes?: number;
  /** Of a plain file that was just listed in a folder whose real path is known. */
  realPath?: string | undefined;
}

/**
 * The one way in to inspected files. It never throws for a file's sake: each refusal is returned
 * and, unless the file is merely missing, becomes a diagnostic. All paths given are absolute.
 */
export class GuardedReader {
  /** The inspected folder, to which diagnostics are relative. */
  readonly root: string;
  readonly source: FileSource;
  readonly #diagnostics = new Map<string, Diagnostic>();
  readonly #filesRead = new Set<string>();
  readonly #realPaths = new Map<string, string>();

  constructor(root: string, source: FileSource = diskSource) {
    this.root = root;
    this.source = source;
  }

  /** In the order reported, each once. */
  get diagnostics(): Diagnostic[] {
    return [...this.#diagnostics.values()];
  }

  /** The absolute paths of the files opened so far, sorted. */
  get filesRead(): string[] {
    return [...this.#filesRead].sort(compareText);
  }

  /** Relative to the root, with forward slashes; `.` for the root itself. */
  relative(path: string): string {
    return withSlashes(relativeTo(this.root, path)) || '.';
  }

  report(path: string, { code, severity, line, message }: Omit<Diagnostic, 'file'>): Diagnostic {
    const file = this.relative(path);
    const diagnostic = { code, severity, file, ...(line === undefined ? {} : { line }), message };
    this.#diagnostics.set(JSON.stringify(diagnostic), diagnostic);
    return diagnostic;
  }

  /** For a reason of ours, such as a limit, and so no sign of what Hermes makes of it. */
  wasLeftUnread(path: string): boolean {
    const file = this.relative(path);
    return this.diagnostics.some((each) => each.file === file && isUnread(each));
  }

  /** Follows links. Undefined where there is nothing, or nothing that we may look at. */
  stat(path: string, realPath?: string): FileStatus | undefined {
    try {
      return this.source.stat(path, realPath);
    } catch (error) {
      this.#refuseOnError(path, error);
      return undefined;
    }
  }

  /** With its links resolved, or as it is where it cannot be. For paths that are asked about often. */
  realPath(path: string): string {
    const real = this.#realPaths.get(path) ?? this.stat(path)?.realPath ?? path;
    this.#realPaths.set(path, real);
    return real;
  }

  isFolder(path: string): boolean {
    return this.stat(path)?.kind === 'directory';
  }

  /** Sorted by name. Undefined for a folder that is missing or cannot be listed. */
  list(path: string): DirectoryEntry[] | undefined {
    try {
      return this.source.list(path).toSorted((left, right) => compareText(left.name, right.name));
    } catch (error) {
      this.#refuseOnError(path, error);
      return undefined;
    }
  }

  readBytes(
    path: string,
    { within, realPath, maxBytes = LIMITS.fileBytes }: ReadOptions = {},
  ): FileBytes | Refusal {
    try {
      const status = this.source.stat(path, realPath);
      if (!status) return this.#refuse(path, 'file_missing');
      const objection = objectionTo(path, status, within);
      if (objection) return this.#refuse(path, objection);
      if (status.size > maxBytes) return this.#refuse(path, 'file_too_large', tooLarge(maxBytes));
      const bytes = this.source.read(status.realPath, status.size);
      this.#filesRead.add(path);
      return { ok: true, bytes, status };
    } catch (error) {
      return this.#refuseOnError(path, error);
    }
  }

  /** What an odd encoding means depends on who reads the file, so the caller reports it. */
  readText(path: string, options?: ReadOptions): FileText | Refusal {
    const file = this.readBytes(path, options);
    if (!file.ok) return file;
    if (looksBinary(file.bytes)) return this.#refuse(path, 'unreadable', NOT_TEXT);
    return { ...file, ...decodeText(file.bytes) };
  }

  #refuseOnError(path: string, error: unknown): Refusal {
    const { code } = error as NodeJS.ErrnoException;
    if (code === undefined) throw error;
    if (code === 'ENOENT' || code === 'ENOTDIR') return this.#refuse(path, 'file_missing');
    const reason =
      code === 'EACCES' || code === 'EPERM'
        ? `Permission to read it was denied (${code}). Check its owner and mode.`
        : `It could not be read (${code}).`;
    return this.#refuse(path, 'unreadable', reason);
  }

  #refuse(path: string, code: RefusalCode, reason: string = REFUSALS[code]): Refusal {
    if (code !== 'file_missing') {
      const severity = code === 'unreadable' ? 'error' : 'warning';
      this.report(path, { code, severity, message: reason });
    }
    return { ok: false, code, reason };
  }
}

function objectionTo(path: string, status: FileStatus, within?: string): RefusalCode | undefined {
  if (within !== undefined && !isInTree(within, status.realPath)) return 'link_leaves_tree';
  if (status.kind !== 'file') return 'not_a_file';
  const isSecret =
    isSecretFile(path) || (status.realPath !== path && isSecretFile(status.realPath));
  return isSecret ? 'secret_file' : undefined;
}

function tooLarge(limit: number): string {
  return `It is larger than ${ourLimit(limit / 2 ** 20, 'MiB')}, so it was not read.`;
}
