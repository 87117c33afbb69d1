export type {
  Analysis,
  Effect,
  EffectKind,
  Evidence,
  FileReference,
  HostileSign,
  Mention,
  Mismatch,
  Requirement,
  ToolCallAnalysis,
  Unanalysed,
  Variable,
} from './analysis.ts';
export type { ContentFile, DeclaredNeed, InlineShell, SkillContent } from './skill-content.ts';
export { RISK_CLASSES, type RiskClass, riskClassesOf, riskClassOf } from './risk-classes.ts';
export { HERMES_TOOLS, type HermesTool, hermesTool } from './tools/hermes-tools.ts';
export { toolsOfToolset } from './tools/toolsets.ts';
export {
  analyseCommand,
  analyseInstructions,
  analyseScript,
  analyseToolCall,
  analyseToolsets,
} from './analyse.ts';
export { mergeAnalyses } from './scan/findings.ts';
export type { ScriptLanguage } from './scan/site.ts';
export { analyseSkill } from './skill/analyse-skill.ts';
