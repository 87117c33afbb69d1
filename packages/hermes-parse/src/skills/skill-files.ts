import { basename } from 'node:path';
import type { SkillContent } from '../effects/skill-content.ts';
import { GuardedReader } from '../files/guarded-reader.ts';
import { contentFiles, type FolderFiles, folderFiles } from './folder-files.ts';
import { FolderWalk } from './folder-walk.ts';
import { declaredNeeds } from './frontmatter/declarations.ts';
import { type Skill, SKILL_FILE } from './skill.ts';

export interface SkillFiles extends FolderFiles {
  /** For the effects engine. */
  content: SkillContent;
}

/** Reads everything in a skill's folder. No ignore file is obeyed, and nested skills count too. */
export function loadSkillFiles(skill: Skill): SkillFiles {
  const reader = new GuardedReader(skill.tree.root, skill.tree.source);
  const walk = new FolderWalk(reader, skill.folder, skill.tree.boundary);
  // The scan has already judged where this file's link, if it is one, may lead.
  walk.readFile(SKILL_FILE, skill.file);
  if (basename(skill.file) === SKILL_FILE) walk.readFolder();

  if (walk.files.find(({ path }) => path === SKILL_FILE)?.sha256 !== skill.sha256) {
    const message = 'It changed while it was being inspected. Inspect it again.';
    reader.report(skill.file, { code: 'changed_while_read', severity: 'error', message });
  }
  const found = folderFiles(walk, reader);
  let content: SkillContent | undefined;
  return {
    ...found,
    // A caller that only compares hashes is spared the decoding.
    get content() {
      return (content ??= {
        files: contentFiles(found, SKILL_FILE),
        description: skill.description,
        bodyLine: skill.bodyLine,
        declared: declaredNeeds(skill),
        inlineShell: skill.inlineShell,
      });
    },
  };
}
