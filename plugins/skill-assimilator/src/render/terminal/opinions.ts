import { type Inline, type Tone, view, type ViewBlock } from '@ouroboros-hermes/core/terminal/view';
import { count } from '@ouroboros-hermes/core/text/words';
import { RISK_CLASSES } from '@ouroboros-hermes/hermes-parse/effects/risk-classes';
import {
  ONLY_SHOWN,
  opinionTotalsWords,
  opinionWords,
  type Remark,
  remarksOf,
  STANCES,
} from '../../map/opinion-wording.ts';
import type { CapabilityMap, SkillEntry } from '../../map/schema.ts';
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
export function opinionsView(map: CapabilityMap, all: boolean, skills = map.skills): ViewBlock[] {
  if (!map.opinions || skills.length === 0) return [];
  const opinion = map.skills.length === 1 ? skills[0]?.opinion : undefined;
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

  const { shown, more } = firstOf(differenceRows(skills, all), all ? Infinity : REMARKS_SHOWN);
  const stale = skills.filter((skill) => all && skill.opinion?.status === 'stale');
  const rows = [...shown, ...stale.map(({ id }) => [id, view.tone('dim', 'stale')])];
  return [
    view.line(),
    view.paragraph(view.tone('strong', 'Second opinions: '), `${totalsOf(skills)}. ${ONLY_SHOWN}`),
    view.table(rows, { indent: 2, overflow: all ? 'fold' : 'fit' }),
    ...(more > 0 ? [view.line(view.tone('dim', `  and ${more} more; --all shows them`))] : []),
  ];
}

/** For the one screen: a line of totals, and a line for each of the first differences. */
export function briefOpinions(skills: readonly SkillEntry[], lines: number): ViewBlock[] {
  const rows = differenceRows(skills, false);
  const shown = rows.slice(0, lines - 1);
  const part = shown.length < rows.length ? `${shown.length} of ` : '';
  const words = `${totalsOf(skills)}; ${part}${count(rows.length, 'difference')}`;
  return [
    view.table([[[view.tone('strong', 'Second opinions: '), words]]], { overflow: 'fit' }),
    view.table(shown, { indent: 2, overflow: 'fit' }),
  ];
}

/** The lines that `briefOpinions` could fill. */
export function opinionLines({ opinions, skills }: CapabilityMap): number {
  return opinions ? 1 + Math.min(differenceRows(skills, false).length, REMARKS_SHOWN) : 0;
}

function differenceRows(skills: readonly SkillEntry[], all: boolean): Inline[][] {
  return skills
    .flatMap(({ id, opinion }) =>
      (opinion ? remarksOf(opinion) : []).map((remark) => ({ id, ...remark })),
    )
    .filter(({ stance }) => stance !== 'agrees' && (all || stance !== 'overruled'))
    .sort((left, right) => urgencyOf(right) - urgencyOf(left))
    .map(({ id, stance, title, reason }) => [id, [view.tone(TONES[stance], title), `: ${reason}`]]);
}

function totalsOf(skills: readonly SkillEntry[]): string {
  const those = (status?: string): number =>
    skills.filter(({ opinion }) => opinion?.status === status).length;
  return opinionTotalsWords({ current: those('current'), stale: those('stale'), missing: those() });
}

function urgencyOf({ stance, title }: Remark): number {
  const gravity = RISK_CLASSES.findIndex((name) => title.includes(name));
  return gravity - STANCES.indexOf(stance) * (RISK_CLASSES.length + 1);
}
