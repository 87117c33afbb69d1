import { type AutomationKind, info, type Note, warning } from '../automation.ts';
import type { SkillLink } from './profile-resources.ts';

const WITHOUT = 'so Hermes runs the job without it';
const PROBLEMS = {
  missing: ['skill_missing', `is not installed in this profile, ${WITHOUT}`],
  ambiguous: ['skill_ambiguous', `fits several skills, ${WITHOUT}`],
  refused: ['skill_refused', `is disabled, or not for this system, ${WITHOUT}`],
  no_home: ['skill_unread', 'was not read, because the store is outside a Hermes home'],
  unread: [
    'skill_unread',
    'may be among the files that this tool did not read, where Hermes would find it',
  ],
} as const;

export function skillNotes(
  { name, status, hides = [], blockedFor }: SkillLink,
  kind: AutomationKind,
): Note[] {
  const skill = `The skill "${name}"`;
  if (status !== 'found') {
    const [code, problem] = PROBLEMS[status];
    return [warning(code, `${skill} ${problem}.`)];
  }
  return [
    hides.length > 0 &&
      info(
        'skill_hidden',
        `${skill} has another copy, which is hidden and not used: ${hides.join(', ')}.`,
      ),
    kind === 'cron' &&
      blockedFor !== undefined &&
      warning(
        'prompt_blocked',
        `${skill} holds ${blockedFor}, so Hermes's injection screen ends every run. Reword it.`,
      ),
  ].filter((note) => note !== false);
}
