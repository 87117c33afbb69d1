import type { TrustDecision } from '@ouroboros-hermes/core';
import { type MarkdownBlock, md } from '@ouroboros-hermes/core/text/markdown';
import { count } from '@ouroboros-hermes/core/text/words';
import { isScope, SCOPES } from '@ouroboros-hermes/hermes-parse/scopes/scope-table';
import { NO_GUARANTEE, scopeCaveats, type Subject } from '../../map/wording.ts';

/** `permission-review.md`: what a person must decide before it runs. */
export function permissionReview(
  subject: Subject,
  decisions: readonly TrustDecision[],
): MarkdownBlock[] {
  const scopes = subject.permissions
    .filter(isScope)
    .map((scope) => [
      md.code(scope),
      SCOPES[scope].description,
      SCOPES[scope].confirmed ? 'yes' : 'no',
    ]);
  return [
    md.heading(1, `Permission review: ${subject.name}`),
    md.paragraph(
      'Converting granted nothing. This review holds for the content hash ',
      md.code(subject.content_sha256),
      ` only. ${NO_GUARANTEE}`,
    ),
    md.heading(2, 'Scopes'),
    md.table(['Scope', 'Lets the agent', 'Confirm on each run'], scopes),
    ...scopeCaveats(subject).map((caveat) => md.paragraph(caveat)),
    md.heading(2, count(decisions.length, 'unresolved trust decision')),
    md.checklist(
      decisions.map(({ question, evidence }) => ({
        text: [md.strong('UNRESOLVED'), ` ${question}`],
        details: evidence.length > 0 ? [md.fence('text', evidence.join('\n'))] : [],
      })),
    ),
  ];
}
