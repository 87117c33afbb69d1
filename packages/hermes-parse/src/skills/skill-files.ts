import { basename } from 'node:path';
import type { Diagnostic } from '../diagnostic.ts';
import type { ContentFile, SkillContent } from '../effects/skill-content.ts';
import { decodeText, looksBinary } from '../files/decode-text.ts';
import { GuardedReader } from '../files/guarded-reader.ts';
import { compareText } from '../files/paths.ts';
import { declaredNeeds } from './frontmatter/declarations.ts';
import { sha256 } from './sha256.ts';
import { type Skill, SKILL_FILE } from './skill.ts';
import { type LeftOutFile, type SkillFile, SkillWalk } from './skill-walk.ts';

export interface SkillFiles {
  /** Every file that was read, `SKILL.md` included, by path. These may be copied. */
  files: SkillFile[];
  leftOut: LeftOutFile[];
  /** Of its files' paths and hashes, and of the paths of what was left out. */
  contentSha256: string;
  /** For the effects engine. */
  content: SkillContent;
  diagnostics: Diagnostic[];
  /** Absolute. */
  filesRead: string[];
}

const HEAD_BYTES = 512;

/** Reads everything in a skill's folder. No ignore file is obeyed, and nested skills count too. */
export function loadSkillFiles(skill: Skill): SkillFiles {
  const reader = new GuardedReader(skill.tree.root, skill.tree.source);
  const walk = new SkillWalk(reader, skill);
  if (basename(skill.file) === SKILL_FILE) walk.readFolder();
  const files = walk.files.toSorted(byPath);
  const leftOut = walk.leftOut.toSorted(byPath);

  if (files.find(({ path }) => path === SKILL_FILE)?.sha256 !== skill.sha256) {
    const message = 'It changed while it was being inspected. Inspect it again.';
    reader.report(skill.file, { code: 'changed_while_read', severity: 'error', message });
  }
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
    content: {
      files: [
        ...files.map(toContent),
        ...leftOut.map(({ path, reason, executable }) => ({ path, refusal: reason, executable })),
      ],
      description: skill.description,
      bodyLine: skill.bodyLine,
      declared: declaredNeeds(skill),
      inlineShell: skill.inlineShell,
    },
    diagnostics: reader.diagnostics,
    filesRead: reader.filesRead,
  };
}

function toContent({ path, bytes, executable }: SkillFile): ContentFile {
  if (path !== SKILL_FILE && looksBinary(bytes)) {
    return { path, head: bytes.subarray(0, HEAD_BYTES), executable };
  }
  return { path, text: decodeText(bytes).text, executable };
}

function byPath(left: { path: string }, right: { path: string }): number {
  return compareText(left.path, right.path);
}
