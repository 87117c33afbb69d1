import { posix } from 'node:path';
import type { HandoffDraft, TrustDecision } from '@ouroboros-hermes/core';
import { APPROVALS_WARNING } from '@ouroboros-hermes/core/formats/seed';
import { type MarkdownBlock, type MarkdownInline, md } from '@ouroboros-hermes/core/text/markdown';
import { DRAFTS_FOLDER } from '../map/stems.ts';
import type { RiskMap } from '../map/schema.ts';
import { summary } from '../map/wording.ts';
import { RISK_MAP_FILE } from '../map/risk-map.ts';
import { REPORT_FILE } from './handoff.ts';

const MOST_LINKED = 8;

export function handoffBlocks(handoff: HandoffDraft, map: RiskMap): MarkdownBlock[] {
  const { source, unresolved_decisions: decisions } = handoff;
  return [
    md.heading(1, 'Handoff: Hermes automations'),
    md.paragraph(summary(map), ' Nothing was scheduled, run, delivered or changed.'),
    md.list([
      [
        'Source: ',
        md.code(source.path),
        source.git_commit ? [' at ', md.code(source.git_commit)] : '',
      ],
      `Read by the rules of Hermes ${map.hermes_version}`,
      [
        'Report: ',
        md.link(REPORT_FILE, REPORT_FILE),
        ', and ',
        md.link(RISK_MAP_FILE, RISK_MAP_FILE),
      ],
      ['Private and unmasked: ', md.codes([`${DRAFTS_FOLDER}/`, 'provenance/'])],
      ['Scopes that the automations need: ', md.codes(handoff.scopes)],
      ['Credentials that they name: ', md.codes(handoff.credentials)],
      ...source.left_out.map(({ path, reason }) => ['Left out: ', md.code(path), `. ${reason}`]),
    ]),
    md.heading(2, 'To decide'),
    decisions.length > 0 ? md.checklist(decisions.map(decisionLine)) : md.paragraph('Nothing.'),
    md.heading(2, 'Next, in this folder'),
    ...handoff.next_commands.flatMap(({ command, reason }) => [
      md.paragraph(reason),
      md.fence('sh', command),
    ]),
    md.paragraph('Each draft has its own goal text, and says how to pause its original.'),
    md.paragraph(md.withCode(APPROVALS_WARNING)),
  ];
}

function decisionLine({ question, evidence }: TrustDecision): MarkdownInline {
  const links = evidence
    .slice(0, MOST_LINKED)
    .map((path, index) => [
      index === 0 ? ' See ' : ', ',
      md.link(path, posix.basename(path, '.md')),
    ]);
  return [
    question,
    links,
    evidence.length > MOST_LINKED ? ` and ${evidence.length - MOST_LINKED} more.` : '.',
  ];
}
