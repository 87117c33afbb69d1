import type { CommandContext, NextCommand } from '@ouroboros-hermes/core';
import { displayPath } from '@ouroboros-hermes/core/host/host';
import { shellCommand } from '@ouroboros-hermes/core/text/shell';
import type { CapabilityMap } from '../map/schema.ts';
import { nounOf, onlySubjectOf, type Subject } from '../map/wording.ts';
import type { Selection } from './select.ts';

/** After one skill or plugin, converting it; after many, a closer look at the first in the ranking. */
export function nextStep(
  selection: Selection,
  map: CapabilityMap,
  inspectFlags: readonly string[],
  context: CommandContext,
): NextCommand[] {
  const only = onlySubjectOf(map);
  const subjects: Subject[] = map.skills.length > 0 ? map.skills : map.plugins;
  const [widest] = subjects.toSorted((a, b) => b.permissions.length - a.permissions.length);
  const first = map.attention.find(({ kind }) => kind !== 'setting');
  const ranked = [...map.skills, ...map.plugins].find(({ id }) => id === first?.id);
  const subject = only ?? ranked ?? widest;
  if (!subject) return [];
  const words = [...naming(subject, selection, context), ...(only ? [] : inspectFlags)];
  return [
    {
      command: `${context.program} ${shellCommand(only ? 'convert' : 'inspect', ...words)}`,
      reason: only ? 'To make a handoff of it:' : `To see a ${nounOf(subject)}'s evidence:`,
    },
  ];
}

function naming(
  { id, path, linked_from: linkedFrom }: Subject,
  { scan, skills }: Selection,
  { host }: CommandContext,
): string[] {
  if (linkedFrom !== null) return [displayPath(linkedFrom, host)];
  const skill = skills.find((each) => each.id === id);
  if (skill)
    return [displayPath(skill.file.endsWith('/SKILL.md') ? skill.folder : skill.file, host)];
  const root = displayPath(scan.root, host);
  return path === '.' ? [root] : [id, '--from', root];
}
