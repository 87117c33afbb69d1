import type { Requirement } from './analysis.ts';

/** One of a skill's files, as the effects engine needs it. */
export interface ContentFile {
  /** Relative to the skill's folder. */
  path: string;
  /** Decoded, with `\n` line ends and no BOM. Absent for a refused file, and for a binary one but the main file. */
  text?: string;
  /** The first bytes of a binary file, which tell a program from a picture. */
  head?: Uint8Array;
  /** Why the file was not opened. */
  refusal?: string;
  executable: boolean;
}

/** A need that the frontmatter states, or plainly meant to. */
export interface DeclaredNeed {
  kind: Requirement['kind'] | 'variable' | 'hermes_tool' | 'blueprint' | 'install';
  /** For a blueprint, its delivery target. */
  name: string;
  /** The frontmatter field, such as `prerequisites.env_vars`. */
  field: string;
  line: number;
  /** The field itself says that this is a secret. */
  secret?: boolean;
}

/** A command that Hermes runs when it loads the skill, if `skills.inline_shell` is on. */
export interface InlineShell {
  command: string;
  line: number;
  /** Hermes's pattern matches, but the author most likely meant two code spans. */
  accidental: boolean;
}

/** The effects engine's whole input for one skill. */
export interface SkillContent {
  /** Every file of the skill, `SKILL.md` included. */
  files: readonly ContentFile[];
  description: string;
  /** The line of `SKILL.md` on which the body starts. */
  bodyLine: number;
  declared: readonly DeclaredNeed[];
  inlineShell: readonly InlineShell[];
}
