import { type Inline, view, type ViewBlock } from '@ouroboros-hermes/core/terminal/view';
import { count, placeOf } from '@ouroboros-hermes/core/text/words';
import { some } from '../../map/attention/reason.ts';
import type { CapabilityMap, DiagnosticEntry } from '../../map/schema.ts';
import { attentionView, LINES_OF_AN_ENTRY } from './attention.ts';
import { gravestFirst } from './diagnostics.ts';
import { briefOpinions, opinionLines } from './opinions.ts';
import { nothingFoundWords, skillRows, title, totals } from './overview.ts';
import { SEVERITY_TONES } from './tones.ts';

const SCREEN_LINES = 24;
const MOST_RANKED = 5;
const MOST_ERRORS = 2;
const OPINION_LINES_KEPT = 3;
/** The title, the totals and a gap above; what is not shown, the release and two hints below. */
const FIXED_LINES = 8;
const CLASHES = new Set(['duplicate_name', 'skill_hidden', 'command_shadowed']);

/** One screen. What the ranking leaves of it goes to opinions, diagnostics, and a list of the skills. */
export function triageView(map: CapabilityMap, place: string, command: string): ViewBlock[] {
  const { attention, skills, plugins, settings } = map;
  const clashes = clashesOf(map);
  const notes = gravestFirst(map.diagnostics).filter(({ code }) => !CLASHES.has(code));
  const errors = Math.min(notes.filter(({ severity }) => severity === 'error').length, MOST_ERRORS);

  let room = SCREEN_LINES - FIXED_LINES - clashes.length;
  const wanted = opinionLines(map);
  const kept = errors + Math.min(wanted, OPINION_LINES_KEPT);
  const fitting = Math.floor((room - kept) / LINES_OF_AN_ENTRY);
  const ranked = attention.slice(0, Math.min(fitting, MOST_RANKED));
  room -= ranked.length * LINES_OF_AN_ENTRY;
  const opinions = Math.min(wanted, room - errors);
  room -= opinions;
  const shownNotes = notes.slice(0, room);
  room -= shownNotes.length;
  const listed = skills.length + 2 <= room ? skills : [];

  const hidden = (kind: string, all: readonly unknown[]): number =>
    all.length - ranked.filter((entry) => entry.kind === kind).length;
  const rest = Object.entries({
    skill: listed.length > 0 ? 0 : hidden('skill', skills),
    plugin: hidden('plugin', plugins),
    setting: hidden('setting', settings),
    diagnostic: notes.length - shownNotes.length,
  }).flatMap(([noun, amount]) => (amount > 0 ? count(amount, noun) : []));
  const moreRanked = attention.length - ranked.length;
  const ofThem = moreRanked > 0 ? ` (${moreRanked} ranked lower)` : '';

  return [
    title(map, place),
    ...totals(map),
    ...(ranked.length > 0 ? [view.line(), ...attentionView(ranked, attention, 'fit')] : []),
    ...(listed.length > 0 ? [view.line(), view.table(skillRows(listed), { overflow: 'fit' })] : []),
    ...(room > 0 ? [view.line()] : []),
    ...(opinions > 0 ? briefOpinions(skills, opinions) : []),
    view.table(
      [
        ...shownNotes.map(noteLine),
        ...clashes,
        ...(rest.length > 0 ? [`Not shown: ${rest.join(', ')}${ofThem}.`] : []),
        `${nothingFoundWords(map)} To narrow: --show, or name a skill.`,
        `Read by the rules of Hermes ${map.hermes_version}. To see it all:`,
      ].map((line) => [line]),
      { overflow: 'fit' },
    ),
    view.line(`  ${command} --all`),
  ];
}

function noteLine(diagnostic: DiagnosticEntry): Inline {
  const { severity, message } = diagnostic;
  return [view.tone(SEVERITY_TONES[severity], severity), ` ${placeOf(diagnostic)}: ${message}`];
}

/** One line, or none. */
function clashesOf({ collisions, slash_commands: commands, skills }: CapabilityMap): Inline[] {
  const names = new Set([
    ...collisions.map(({ name }) => name),
    ...skills.flatMap(({ name, hermes_view: seen }) => (seen.hidden_by?.length ? name : [])),
  ]);
  for (const { command, shadowed } of commands)
    if (shadowed.length > 0 && !names.has(command.slice(1))) names.add(command);
  const label = view.tone('warning', `${count(names.size, 'name clash', 'name clashes')}: `);
  return names.size > 0 ? [[label, some([...names], 3)]] : [];
}
