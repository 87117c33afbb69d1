/** These are ours, not Hermes's. Input past one is reported, and counts as unread or unanalysed. */
export const LIMITS = {
  codeDepth: 300,
  /** How many times its own length code may stand for, through variables and wrappers. */
  codeGrowth: 16,
  /** How often code may be wrapped in other code, as in `bash -c "python -c …"`. */
  codeLayers: 6,
  commandWrappers: 12,
  /** Of one line of evidence. */
  evidenceCharacters: 2000,
  fileBytes: 8 * 1024 * 1024,
  /** A job store holds every job of a profile in one file. */
  storeBytes: 128 * 1024 * 1024,
  folderDepth: 32,
  foldersSearched: 100_000,
  jsonDepth: 200,
  /** Of quotes and lists. */
  markdownDepth: 32,
  outlineCharacters: 200_000,
  outlineLines: 5000,
  /** That are listed for one rule. The rest are counted. */
  placesOfRule: 50,
  /** The same for a rule that says only that something is run, and so has no target. */
  placesOfRun: 5,
  pythonRereads: 100,
  /** That one expression of a plugin may have. */
  pythonValues: 200,
  /** Of invalid front matter. Each may cost a parse. */
  recoveredLines: 1000,
  /** That belong to one setting or job. */
  scripts: 1000,
  /** Of one profile. Each is slow to hash. */
  settings: 500,
  skillBytes: 64 * 1024 * 1024,
  skillDiagnostics: 50,
  skillEntries: 5000,
  substitutionDepth: 64,
  /** How much longer than it is written a variable's value may be, so that `A=$A$A` ends. */
  variableGrowth: 8000,
  yamlAliases: 100,
  yamlCharacters: 512 * 1024,
  yamlDepth: 64,
  /** Each unindented line of a quoted or bracketed value costs a pass over the text. */
  yamlMending: 2_000_000,
} as const;

/** How every message names a limit, so that it is never taken for Hermes's. */
export function ourLimit(amount: number, unit: string): string {
  return `this tool's limit of ${amount} ${unit}`;
}

/** Ends the reading of code, as an overflow of the stack would. */
export class PastLimit extends RangeError {
  constructor(amount: number, unit: string) {
    super(`it is past ${ourLimit(amount, unit)}`);
  }
}
