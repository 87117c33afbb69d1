import type { PluginEntry, SkillEntry, SubjectEntry } from '../schema.ts';
import { type Assessment, type Circumstance, type Concern, some } from './reason.ts';

const ORIGINS = {
  bundled: { factor: 0.4, text: 'bundled, unchanged' },
  hub: { factor: 1.2, text: 'from a hub' },
  edited: { factor: 1.3, text: 'edited since it was installed' },
  agent: { factor: 1.3, text: 'written by the agent' },
  unknown: undefined,
};

export function assessSkill(skill: SkillEntry): Assessment {
  const { came_from: code = 'unknown', used_by_jobs: jobs = [] } = skill;
  const origin = ORIGINS[code];
  return {
    concerns: concernsOf(skill),
    circumstances: [
      origin && { code, ...origin },
      jobs.length > 0 && { code: 'job', factor: 1.5, text: `runs unattended in ${some(jobs, 1)}` },
      !skill.hermes_view.loads && INACTIVE,
    ],
  };
}

export function assessPlugin(plugin: PluginEntry): Assessment {
  return { concerns: concernsOf(plugin), circumstances: [plugin.loads === false && INACTIVE] };
}

const INACTIVE: Circumstance = { code: 'inactive', factor: 0.25, text: 'does not load' };

function concernsOf({ findings, certainty, hostility }: SubjectEntry): (Concern | undefined)[] {
  const sign = hostility.find(({ confidence }) => confidence !== 'low');
  const destroys = findings.find((finding) => finding.class === 'destructive');
  const isSure = certainty.destructive === 'does';
  return [
    sign && { code: 'hostility', points: 50, text: 'signs of hostility', evidence: sign },
    destroys && {
      code: 'destructive',
      points: isSure ? 20 : 6,
      text: isSure ? 'destroys data' : 'may destroy data',
      evidence: destroys,
    },
  ];
}
