import { count, type MarkdownBlock, md, type TrustDecision } from '@ouroboros-hermes/core';
import { isScope, SCOPES } from '@ouroboros-hermes/hermes-parse';
import type { SkillEntry } from '../map/schema.ts';
import { NO_GUARANTEE } from '../map/wording.ts';

/** `permission-review.md`: what a person must decide before the skill runs. */
export function permissionReview(
  skill: SkillEntry,
  decisions: readonly TrustDecision[],
): MarkdownBlock[] {
  const scopes = skill.permissions
    .filter(isScope)
    .map((scope) => [
      md.code(scope),
      SCOPES[scope].description,
      SCOPES[scope].confirmed ? 'yes' : 'no',
    ]);
  return [
    md.heading(1, `Permission review: ${skill.name}`),
    md.paragraph(
      'Converting granted nothing. This review holds for the content hash ',
      md.code(skill.content_sha256),
      ` only. ${NO_GUARANTEE}`,
    ),
    md.heading(2, 'Scopes'),
    md.table(['Scope', 'Lets the agent', 'Confirm on each run'], scopes),
    md.heading(2, count(decisions.length, 'unresolved trust decision')),
    md.checklist(
      decisions.map(({ question, evidence }) => ({
        text: [md.strong('UNRESOLVED'), ` ${question}`],
        details: evidence.length > 0 ? [md.fence('text', evidence.join('\n'))] : [],
      })),
    ),
  ];
}
