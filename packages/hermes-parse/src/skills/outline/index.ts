export type { SkillOutline } from './outline.ts';
export { readSkillOutline } from './read-outline.ts';
