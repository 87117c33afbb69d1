import type { HandoffDraft } from '@ouroboros-hermes/core';
import { APPROVALS_WARNING } from '@ouroboros-hermes/core/formats/seed';
import { type MarkdownBlock, md } from '@ouroboros-hermes/core/text/markdown';
import { count } from '@ouroboros-hermes/core/text/words';
import { FILES } from '../../handoff-files.ts';
import { longRiskWords, nounOf, type Subject } from '../../map/wording.ts';

/** `seed-handoff.md`: the way from this folder to a run. */
export function seedHandoff(subject: Subject, handoff: HandoffDraft): MarkdownBlock[] {
  const noun = nounOf(subject);
  return [
    md.heading(1, `Seed handoff: ${subject.name}`),
    md.quote(md.paragraph(md.strong('Warning:'), ' ', md.withCode(APPROVALS_WARNING))),
    md.heading(2, 'Review'),
    md.list(
      [
        [
          `See what the ${noun} can do in `,
          md.link(FILES.report, FILES.report),
          ': ',
          subject.risk_classes.map((name) => longRiskWords(subject, name).toLowerCase()).join(', '),
          '.',
        ],
        [
          `Settle ${count(handoff.unresolved_decisions.length, 'trust decision')} in `,
          md.link(FILES.review, FILES.review),
          '.',
        ],
        [
          'Read ',
          md.link(FILES.seed, FILES.seed),
          `. It quotes the ${noun}, whose text is untrusted. The ${noun}'s own files are in `,
          md.code(`${FILES.source}/`),
          '.',
        ],
      ],
      { ordered: true },
    ),
    md.heading(2, 'Run'),
    md.paragraph('Type these in this folder.'),
    ...handoff.next_commands.flatMap(({ command, reason }) => [
      md.paragraph(reason),
      md.fence('sh', command),
    ]),
    md.heading(2, 'Goal text'),
    md.fence('text', handoff.goal),
  ];
}
