import { compareText } from '@ouroboros-hermes/hermes-parse/files/paths';
import type { CapabilityMap } from '../schema.ts';
import type { Assessment } from './reason.ts';
import type { Attention } from './schema.ts';
import { assessSetting } from './settings.ts';
import { assessPlugin, assessSkill } from './subjects.ts';

/** Whatever has a concern, the most pressing first. */
export function rank({
  skills,
  plugins,
  settings,
}: Pick<CapabilityMap, 'skills' | 'plugins' | 'settings'>): Attention[] {
  return [
    ...skills.flatMap((skill) => scored(skill.id, 'skill', assessSkill(skill))),
    ...plugins.flatMap((plugin) => scored(plugin.id, 'plugin', assessPlugin(plugin))),
    ...settings.flatMap((setting) => scored(setting.id, 'setting', assessSetting(setting))),
  ].sort((left, right) => right.score - left.score || compareText(left.id, right.id));
}

function scored(id: string, kind: Attention['kind'], assessment: Assessment): Attention[] {
  const concerns = assessment.concerns
    .filter((each) => typeof each === 'object')
    .sort((left, right) => right.points - left.points);
  if (concerns.length === 0) return [];
  const circumstances = assessment.circumstances.filter((each) => typeof each === 'object');
  const points = concerns.reduce((sum, concern) => sum + concern.points, 0);
  const score = circumstances.reduce((product, { factor }) => product * factor, points);
  const reasons = [...concerns, ...circumstances];
  const cited = concerns.find(({ evidence }) => evidence)?.evidence;
  return [
    {
      id,
      kind,
      score: Math.round(score * 10) / 10,
      reasons: reasons.map(({ text }) => text),
      codes: reasons.map(({ code }) => code),
      evidence: cited ? { file: cited.file, line: cited.line, snippet: cited.snippet } : null,
    },
  ];
}
