import {
  APPROVALS_WARNING,
  count,
  type HandoffDraft,
  type MarkdownBlock,
  md,
} from '@ouroboros-hermes/core';
import { FILES } from '../handoff/files.ts';
import type { SkillEntry } from '../map/schema.ts';

/** `seed-handoff.md`: the way from this folder to a run. */
export function seedHandoff(skill: SkillEntry, handoff: HandoffDraft): MarkdownBlock[] {
  return [
    md.heading(1, `Seed handoff: ${skill.name}`),
    md.quote(md.paragraph(md.strong('Warning:'), ' ', md.withCode(APPROVALS_WARNING))),
    md.heading(2, 'Review'),
    md.list(
      [
        [
          'See what the skill can do in ',
          md.link(FILES.report, FILES.report),
          ': ',
          md.codes(skill.risk_classes),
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
          ". It quotes the skill, whose text is untrusted. The skill's own files are in ",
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
