import type { Handoff, NextCommand } from '@ouroboros-hermes/core';
import { APPROVALS_WARNING } from '@ouroboros-hermes/core/formats/seed';
import { view, type ViewBlock } from '@ouroboros-hermes/core/terminal/view';
import { count } from '@ouroboros-hermes/core/text/words';
import { FILES } from '../../handoff-files.ts';
import type { CapabilityMap } from '../../map/schema.ts';
import { nounOf, type Subject } from '../../map/wording.ts';
import { diagnosticsView } from './diagnostics.ts';
import { heading, verdictRows } from './evidence.ts';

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
  next: readonly NextCommand[];
}): ViewBlock[] {
  const written = handoff.artifacts
    .filter(({ untrusted }) => !untrusted)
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
    view.table([...verdictRows(subject), ...facts], { overflow: 'wrap' }),
    ...diagnosticsView(map.diagnostics, DIAGNOSTICS_SHOWN),
    view.line(),
    view.line(view.tone('strong', `Wrote ${folder}`)),
    view.table([...written, copies], { indent: 2 }),
    view.line(),
    ...next.flatMap(({ command, reason }) => [view.paragraph(reason), view.line(`  ${command}`)]),
    view.line(),
    view.paragraph(view.tone('warning', 'Warning: '), APPROVALS_WARNING),
  ];
}
