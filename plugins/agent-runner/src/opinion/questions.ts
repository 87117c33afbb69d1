import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { CommandContext } from '@ouroboros-hermes/core';
import { CommandError } from '@ouroboros-hermes/core/errors';
import { HANDOFF_FILE, isHandoffFolder } from '@ouroboros-hermes/core/output/handoff-folder';
import type { Skill, SkillScan } from '@ouroboros-hermes/hermes-parse';
import { type Pages, pagesOf } from '@ouroboros-hermes/hermes-parse/opinions/pages';
import { opinionPrompt } from '@ouroboros-hermes/hermes-parse/opinions/prompt';
import { scanSkills } from '@ouroboros-hermes/hermes-parse/skills/scan-skills';
import { loadSkillFiles } from '@ouroboros-hermes/hermes-parse/skills/skill-files';

export interface Question extends Pages {
  contentSha256: string;
  prompt: string;
  filesRead: string[];
}

/** A skill that has no opinion yet. Its text is read again when its turn comes. */
export interface Pending {
  skill: Skill;
  bytes: number;
  unread: string[];
}

export function findSkills(path: string, { host }: CommandContext): SkillScan {
  const scan = scanSkills(path, {
    env: host.env,
    userHome: host.userHome,
    workdir: host.workdir,
    skipFolder: (folder, entries) =>
      entries.some(({ name }) => name === HANDOFF_FILE) && isHandoffFolder(folder),
  });
  if (scan.skills.length > 0) return scan;
  const advice = 'Name a Hermes home, a folder of skills, a skill folder or a SKILL.md.';
  if (scan.kind === 'missing')
    throw new CommandError('path_not_found', `${path} does not exist. ${advice}`);
  const refusal = scan.diagnostics.find(({ severity }) => severity === 'error');
  throw refusal
    ? new CommandError('unreadable_input', `${join(scan.root, refusal.file)}: ${refusal.message}`)
    : new CommandError('nothing_to_inspect', `${path} holds no skill. ${advice}`);
}

export function questionAbout(skill: Skill): Question {
  const files = loadSkillFiles(skill);
  const pages = pagesOf(skill, files);
  const { contentSha256, filesRead } = files;
  return { ...pages, contentSha256, filesRead, prompt: opinionPrompt(pages.pages) };
}

/** Copies of one skill are asked about once. Those that failed in an earlier round come last. */
export async function pendingAmong(
  skills: readonly Skill[],
  answered: ReadonlySet<string>,
  { progress, signal }: CommandContext,
): Promise<Pending[]> {
  const seen = new Set(answered);
  const pending: Pending[] = [];
  let passedOver = 0;
  for (const [index, skill] of skills.entries()) {
    progress.update(`Reading skill ${index + 1} of ${skills.length}: ${skill.id}`);
    const { contentSha256, prompt, unread } = questionAbout(skill);
    if (!seen.has(contentSha256)) pending.push({ skill, bytes: Buffer.byteLength(prompt), unread });
    if (answered.has(contentSha256)) passedOver = pending.length;
    seen.add(contentSha256);
    await setImmediate();
    signal.throwIfAborted();
  }
  progress.clear();
  return [...pending.slice(passedOver), ...pending.slice(0, passedOver)];
}
