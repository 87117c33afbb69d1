/** `special` is a FIFO, socket or device. */
export type EntryKind = 'file' | 'directory' | 'link' | 'special';

export interface DirectoryEntry {
  name: string;
  kind: EntryKind;
}

export interface FileStatus {
  kind: Exclude<EntryKind, 'link'>;
  /** The path with every link resolved. */
  realPath: string;
  size: number;
  executable: boolean;
}

/** Where readers get their files. Paths are absolute; failures throw errors with a POSIX `code`. */
export interface FileSource {
  /**
   * Follows links. Undefined for a missing path, a dangling link or a link loop.
   * @param realPath Where the caller knows it, from a listing.
   */
  stat(path: string, realPath?: string): FileStatus | undefined;
  list(path: string): DirectoryEntry[];
  /** @param size What `stat` has just said, if it was asked. */
  read(path: string, size?: number): Uint8Array;
}
