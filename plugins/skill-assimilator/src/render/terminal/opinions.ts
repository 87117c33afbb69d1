import { type Tone, view, type ViewBlock } from '@ouroboros-hermes/core/terminal/view';
import { RISK_CLASSES } from '@ouroboros-hermes/hermes-parse/effects/risk-classes';
import {
  ONLY_SHOWN,
  opinionTotalsWords,
  opinionWords,
  type Remark,
  remarksOf,
  STANCES,
} from '../../map/opinion-wording.ts';
import type { CapabilityMap } from '../../map/schema.ts';
import { firstOf } from '../../map/wording.ts';

const REMARKS_SHOWN = 5;
const TONES: Record<Remark['stance'], Tone> = {
  swayed: 'danger',
  adds: 'warning',
  doubts: 'accent',
  overruled: 'dim',
  agrees: 'dim',
};

/** All that a model said of one skill, or where it differs from the rules on many. */
export function opinionsView({ opinions, skills }: CapabilityMap, all: boolean): ViewBlock[] {
  if (!opinions) return [];
  const opinion = skills.length === 1 ? skills[0]?.opinion : undefined;
  if (opinion) {
    const rows = remarksOf(opinion).flatMap(({ stance, title, place, quote, reason }) => [
      [view.tone(TONES[stance], title), reason],
      ...(place ? [['', [view.tone('dim', `${place} `), quote]]] : []),
    ]);
    return [
      view.line(),
      view.paragraph(
        view.tone('strong', 'Second opinion: '),
        `${opinionWords(opinion)} ${ONLY_SHOWN}`,
      ),
      view.table(rows, { indent: 2, overflow: 'wrap' }),
    ];
  }

  const differences = skills
    .flatMap(({ id, opinion: each }) =>
      (each ? remarksOf(each) : []).map((remark) => ({ id, ...remark })),
    )
    .filter(({ stance }) => stance !== 'agrees' && (all || stance !== 'overruled'))
    .sort((left, right) => urgencyOf(right) - urgencyOf(left));
  const { shown, more } = firstOf(differences, all ? Infinity : REMARKS_SHOWN);
  const stale = skills.filter((skill) => all && skill.opinion?.status === 'stale');
  const rows = [
    ...shown.map(({ id, stance, title, reason }) => [
      id,
      [view.tone(TONES[stance], title), `: ${reason}`],
    ]),
    ...stale.map(({ id }) => [id, view.tone('dim', 'stale')]),
  ];
  return [
    view.line(),
    view.paragraph(
      view.tone('strong', 'Second opinions: '),
      `${opinionTotalsWords(opinions)}. ${ONLY_SHOWN}`,
    ),
    view.table(rows, { indent: 2, overflow: all ? 'wrap' : 'cut' }),
    ...(more > 0 ? [view.line(view.tone('dim', `  and ${more} more; --all shows them`))] : []),
  ];
}

function urgencyOf({ stance, title }: Remark): number {
  const gravity = RISK_CLASSES.findIndex((name) => title.includes(name));
  return gravity - STANCES.indexOf(stance) * (RISK_CLASSES.length + 1);
}
