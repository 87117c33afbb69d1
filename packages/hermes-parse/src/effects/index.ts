export type {
  Analysis,
  Effect,
  EffectKind,
  Evidence,
  ToolCallAnalysis,
  Unanalysed,
} from './analysis.ts';
export type { SkillContent } from './skill-content.ts';
export { RISK_CLASSES, type RiskClass, riskClassesOf, riskClassOf } from './risk-classes.ts';
export {
  analyseCommand,
  analyseInstructions,
  analyseScript,
  analyseToolCall,
  analyseToolsets,
} from './analyse.ts';
export { type Certainty, certaintyOf } from './certainty.ts';
export { scopesOf, scopesOfEffect } from './derive-scopes.ts';
export { mergeAnalyses } from './scan/findings.ts';
export type { ScriptLanguage } from './scan/site.ts';
export { analyseSkill } from './skill/analyse-skill.ts';
