export type { SkillFile } from './folder-walk.ts';
export type { HermesView } from './hermes/view.ts';
export { resolveSkill, type SkillResolution } from './resolve-skill.ts';
export { type ScanOptions, scanSkills, type SkillScan } from './scan-skills.ts';
export type { Skill } from './skill.ts';
export { loadSkillFiles, type SkillFiles } from './skill-files.ts';
export type { SlashCommand } from './slash-commands.ts';
