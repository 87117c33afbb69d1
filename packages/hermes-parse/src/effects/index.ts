export type {
  Analysis,
  Effect,
  EffectKind,
  Evidence,
  FileReference,
  Mention,
  Requirement,
  Unanalysed,
  Variable,
} from './analysis.ts';
export type { ContentFile, DeclaredNeed, InlineShell, SkillContent } from './skill-content.ts';
