import type { Diagnostic } from '../diagnostic.ts';
import type { InlineShell } from '../effects/skill-content.ts';
import type { FileSource } from '../files/file-source.ts';
import type { JsonObject } from '../syntax/yaml/node.ts';
import type { HubRecord } from './discovery/hub-lock.ts';
import type { Declarations } from './frontmatter/declarations.ts';
import type { HermesView } from './hermes/view.ts';

export const SKILL_FILE = 'SKILL.md';

export type SkillOrigin =
  /** In a home's `skills/`. */
  | 'home'
  /** In one of a home's `skills.external_dirs`. */
  | 'external'
  /** In a home's `skills.create_dir`. */
  | 'created'
  /** In one of a home's `skills.trusted_project_dirs`: Hermes loads it while it works there. */
  | 'project'
  /** In the Hermes repository's `skills/`. */
  | 'bundled'
  /** In the Hermes repository's `optional-skills/`. */
  | 'optional'
  /** Anywhere else, such as a plugin or a third-party repository. */
  | 'loose';

/** What `loadSkillFiles` needs to come back for the rest of a skill. */
export interface SkillTree {
  source: FileSource;
  /** The scanned folder. */
  root: string;
  /** A link in the skill is followed only if it stays in this real folder. */
  boundary: string;
}

export interface TemplateVariable {
  name: string;
  /** Of its first use. */
  line: number;
}

/** A skill as its author meant it. Its text is untrusted, and neither masked nor escaped. */
export interface Skill extends Declarations {
  /** Unique in a scan: `category/folder`, else `path`; `profile@…` in a named profile. */
  id: string;
  /** As written, else the folder's name. */
  name: string;
  /** As written, else the body's first line of text. */
  description: string;
  /** Its folder, relative to the scanned folder; `.` for that folder itself. */
  path: string;
  /** Absolute. */
  folder: string;
  /** Absolute. Its `SKILL.md`, or the lone Markdown file that `resolveSkill` found. */
  file: string;
  /** Set when it is linked in from outside the scanned folder: where it really is. Do not copy it. */
  linkedFrom: string | undefined;
  category: string | undefined;
  origin: SkillOrigin;
  /** How the skills hub installed it. */
  hub: HubRecord | undefined;
  /** Undefined outside a home. */
  profile: string | undefined;
  disabled: boolean;
  /** The chat platforms on which `skills.platform_disabled` turns it off. */
  disabledOn: string[];
  /** Of the bytes of `SKILL.md`. */
  sha256: string;
  /** Every field. A scalar that JSON would spell differently (`1.10`, `no`) stays text. */
  frontmatter: JsonObject;
  templateVariables: TemplateVariable[];
  inlineShell: InlineShell[];
  body: string;
  /** The line of the file on which the body starts. */
  bodyLine: number;
  hermesView: HermesView;
  /** What reading its `SKILL.md` turned up. The scan's diagnostics include these. */
  diagnostics: Diagnostic[];
  /** @internal */
  tree: SkillTree;
}
