export { type Bundle, type BundleMember, resolveBundle } from './bundles.ts';
export type { HubRecord } from './discovery/hub-lock.ts';
export type { FolderFiles } from './folder-files.ts';
export type { LeftOutFile, SkillFile } from './folder-walk.ts';
export type { Blueprint } from './frontmatter/blueprint.ts';
export type { ConfigKey, Declarations, Declared } from './frontmatter/declarations.ts';
export type { DeclaredVariable } from './frontmatter/variables.ts';
export type { HermesObjection, HermesView } from './hermes/view.ts';
export type { Collision } from './names.ts';
// `readSkillOutline` comes from '@ouroboros-hermes/hermes-parse/outline', so that only its callers load remark.
export type { OutlineLink, OutlineStep, OutlineText, SkillOutline } from './outline/outline.ts';
export { type Provenance, readProvenance } from './provenance/read-provenance.ts';
export { resolveSkill, type SkillResolution } from './resolve-skill.ts';
export { type ScanKind, type ScanOptions, scanSkills, type SkillScan } from './scan-skills.ts';
export type { Skill, SkillOrigin, TemplateVariable } from './skill.ts';
export { loadSkillFiles, type SkillFiles } from './skill-files.ts';
export type { CommandClaim, SlashCommand } from './slash-commands.ts';
