import type { Handoff, NextCommand } from '@ouroboros-hermes/core';
import { view, type ViewBlock } from '@ouroboros-hermes/core/terminal/view';
import { count } from '@ouroboros-hermes/core/text/words';
import { FILES } from '../../handoff-files.ts';
import type { CapabilityMap } from '../../map/schema.ts';
import { nounOf, type Subject } from '../../map/wording.ts';
import { diagnosticsView } from './diagnostics.ts';
import { caveatRows, heading, verdictRows } from './evidence.ts';

const DIAGNOSTICS_SHOWN = 5;

export function conversionView({
  subject,
  map,
  handoff,
  folder,
  next,
}: {
  subject: Subject;
  map: CapabilityMap;
  handoff: Handoff;
  folder: string;
  next: NextCommand;
}): ViewBlock[] {
  const written = handoff.artifacts
    .filter(({ path, untrusted }) => !untrusted && path !== FILES.seed && path !== FILES.goal)
    .map(({ path, description }) => [path, view.tone('dim', description)]);
  const copies = [
    `${FILES.source}/`,
    view.tone(
      'dim',
      `The ${nounOf(subject)}'s ${count(subject.files.length, 'file')}, byte for byte and untrusted.`,
    ),
  ];
  const facts = [
    ['Scopes', subject.permissions.join(', ')],
    ['Secrets', subject.secrets.join(', ') || 'none'],
    ['Unresolved', count(handoff.unresolved_decisions.length, 'trust decision')],
  ];
  return [
    ...heading(subject),
    view.table([...verdictRows(subject), ...facts, ...caveatRows(subject)], { overflow: 'wrap' }),
    ...diagnosticsView(map.diagnostics, DIAGNOSTICS_SHOWN),
    view.line(),
    view.line(view.tone('strong', `Wrote ${folder}`)),
    view.table([...written, copies], { indent: 2 }),
    view.line(),
    view.paragraph(next.reason),
    view.line(`  ${next.command}`),
  ];
}
