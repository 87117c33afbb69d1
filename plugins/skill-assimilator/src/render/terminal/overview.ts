import { type Inline, view, type ViewBlock } from '@ouroboros-hermes/core/terminal/view';
import { RISK_CLASSES } from '@ouroboros-hermes/hermes-parse/effects/risk-classes';
import type { CapabilityMap } from '../../map/schema.ts';
import { contentsOf, flagsOf, treeKindWords, RISK_WORDS, type Subject } from '../../map/wording.ts';
import { RISK_TONES } from './tones.ts';

const ACTIVE_CLASSES = RISK_CLASSES.filter((name) => name !== 'read_only_guidance');

/** Many skills, a line each. */
export function overview(map: CapabilityMap, place: string): ViewBlock[] {
  const title = view.line(
    view.tone('strong', `${treeKindWords(map)} ${place}`),
    `: ${contentsOf(map)}`,
  );
  if (map.skills.length === 0) return [title];
  const rows = map.skills.map((skill) => [skill.id, riskCell(skill), notesCell(skill)]);
  return [
    title,
    view.line(),
    view.table(rows, { head: ['SKILL', 'CAN DO', 'SECRETS AND NOTES'] }),
    view.line(),
    totals(map),
  ];
}

/** The count of each class, which doubles as the table's key. */
export function totals({ summary }: CapabilityMap): ViewBlock {
  const rows = RISK_CLASSES.map((name) => [
    String(summary.risk_classes[name]).padStart(String(summary.skills).length),
    view.tone(RISK_TONES[name], RISK_WORDS[name].short),
    view.tone('dim', RISK_WORDS[name].long),
  ]);
  return view.table(rows);
}

/** Each class keeps its place, so that the eye can run down a column. */
export function riskCell({ risk_classes: classes }: Subject): Inline {
  if (classes.includes('read_only_guidance'))
    return view.tone(RISK_TONES.read_only_guidance, RISK_WORDS.read_only_guidance.short);
  return ACTIVE_CLASSES.map((name, index) => {
    const { short } = RISK_WORDS[name];
    return [
      index === 0 ? '' : ' ',
      classes.includes(name)
        ? view.tone(RISK_TONES[name], short)
        : view.tone('dim', '·'.padEnd(short.length)),
    ];
  });
}

export function notesCell(subject: Subject): Inline {
  return [
    ...flagsOf(subject).map((flag) => view.tone('warning', `(${flag}) `)),
    subject.secrets.join(', '),
  ];
}
