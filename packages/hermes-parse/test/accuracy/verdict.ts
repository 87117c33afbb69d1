import type { Verdict } from '@ouroboros-hermes/testkit';
import {
  analyseSkill,
  certaintyOf,
  loadSkillFiles,
  riskClassesOf,
  type Skill,
} from '../../src/index.ts';

export function verdictOf(skill: Skill): Verdict {
  const analysis = analyseSkill(loadSkillFiles(skill).content);
  const secrets = analysis.variables.filter(({ secret }) => secret).map(({ name }) => name);
  return { riskClasses: riskClassesOf(analysis), secrets, certainty: certaintyOf(analysis) };
}
