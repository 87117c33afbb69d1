export interface OutputFile {
  /** Relative to the output folder, with `/` between names. */
  path: string;
  content: string | Uint8Array;
  /** Holds unmasked text, so only its owner may read it. */
  private?: boolean;
}

export function modeOf(file: Pick<OutputFile, 'private'>): number {
  return file.private ? 0o600 : 0o666;
}
