/** Input past a limit is refused with a diagnostic, and counts as unanalysed. */
export const LIMITS = {
  fileBytes: 8 * 1024 * 1024,
  /** A job store holds every job of a profile in one file. */
  storeBytes: 128 * 1024 * 1024,
  folderDepth: 32,
  foldersSearched: 100_000,
  jsonDepth: 200,
  /** How far after a program's name its password is looked for. */
  maskedArguments: 64,
  maskedNesting: 6,
  outlineCharacters: 200_000,
  outlineLines: 5000,
  /** Of one profile. Each is slow to hash. */
  settings: 500,
  skillBytes: 64 * 1024 * 1024,
  skillDiagnostics: 50,
  skillEntries: 5000,
  yamlAliases: 100,
  yamlCharacters: 512 * 1024,
  yamlDepth: 64,
} as const;
