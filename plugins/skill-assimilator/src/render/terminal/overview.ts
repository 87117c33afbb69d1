import { type Inline, view, type ViewBlock } from '@ouroboros-hermes/core/terminal/view';
import { count } from '@ouroboros-hermes/core/text/words';
import type { CapabilityMap, SkillEntry } from '../../map/schema.ts';
import {
  ACTIVE_CLASSES,
  contentsOf,
  flagsOf,
  RISK_WORDS,
  shortRiskWord,
  type Subject,
  tallyOf,
  treeKindWords,
} from '../../map/wording.ts';
import { RISK_TONES } from './tones.ts';

const PLACE_WIDTH = 36;

export function title(map: CapabilityMap, path: string): ViewBlock {
  const place = path.length > PLACE_WIDTH ? `…${path.slice(1 - PLACE_WIDTH)}` : path;
  const settings = map.settings.length > 0 ? `, ${count(map.settings.length, 'setting')}` : '';
  const line = [
    view.tone('strong', `${treeKindWords(map)} ${place}`),
    `: ${contentsOf(map)}${settings}`,
  ];
  return view.table([[line]], { overflow: 'fit' });
}

/** How many skills do, and how many may do, each thing. */
export function totals({ skills }: CapabilityMap): ViewBlock[] {
  if (skills.length === 0) return [];
  const row = (certainty: 'does' | 'may'): Inline[] =>
    ACTIVE_CLASSES.map((name) => [
      `${tallyOf(skills, name, certainty)} `.padStart(`${skills.length} `.length),
      view.tone(RISK_TONES[name], RISK_WORDS[name].short + (certainty === 'may' ? '?' : '')),
    ]);
  return [
    view.table(
      [
        ['does', ...row('does')],
        ['may', ...row('may')],
      ],
      { overflow: 'fit' },
    ),
  ];
}

export function nothingFoundWords({ summary }: CapabilityMap): string {
  const quiet = summary.risk_classes.read_only_guidance;
  return quiet > 0
    ? `Nothing found in ${count(quiet, 'skill')}; no guarantee.`
    : 'No guarantee of safety.';
}

/** Many skills, a line each. */
export function skillTable(skills: readonly SkillEntry[]): ViewBlock[] {
  if (skills.length === 0) return [];
  const head = ['SKILL', 'DOES, OR MAY?', 'SECRETS AND NOTES'];
  return [view.line(), view.table(skillRows(skills), { head, overflow: 'fold' })];
}

export function skillRows(skills: readonly SkillEntry[]): Inline[][] {
  return skills.map((skill) => [skill.id, riskCell(skill), notesCell(skill)]);
}

/** Each class keeps its place, so that the eye can run down a column. */
export function riskCell(subject: Subject): Inline {
  const classes = subject.risk_classes;
  if (classes.includes('read_only_guidance'))
    return view.tone(RISK_TONES.read_only_guidance, RISK_WORDS.read_only_guidance.short);
  return ACTIVE_CLASSES.map((name) => {
    const width = RISK_WORDS[name].short.length + (name === 'destructive' ? 1 : 2);
    return classes.includes(name)
      ? view.tone(RISK_TONES[name], shortRiskWord(subject, name).padEnd(width))
      : view.tone('dim', '·'.padEnd(width));
  });
}

export function notesCell(subject: Subject): Inline {
  return [
    ...flagsOf(subject).map((flag) => view.tone('warning', `(${flag}) `)),
    subject.secrets.join(', '),
  ];
}
