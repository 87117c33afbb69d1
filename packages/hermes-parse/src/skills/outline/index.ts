export type { OutlineLink, OutlineStep, OutlineText, SkillOutline } from './outline.ts';
export { readSkillOutline } from './read-outline.ts';
