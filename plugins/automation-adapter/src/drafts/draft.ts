import { basename } from 'node:path';
import type { CommandContext } from '@ouroboros-hermes/core';
import { APPROVALS_WARNING } from '@ouroboros-hermes/core/formats/seed';
import { oooAuto, oooRun } from '@ouroboros-hermes/core/host/loop-commands';
import { type MarkdownBlock, md } from '@ouroboros-hermes/core/text/markdown';
import { renderMarkdown } from '@ouroboros-hermes/core/text/render-markdown';
import { shellCommand } from '@ouroboros-hermes/core/text/shell';
import { placeOf } from '@ouroboros-hermes/core/text/words';
import { describeRecipient } from '@ouroboros-hermes/hermes-parse/automations/delivery/recipient';
import type { Item } from '../map/risk-map.ts';
import {
  askedWords,
  beyondWords,
  blindSpots,
  strongSignsOf,
  verdict,
  when,
} from '../map/wording.ts';
import { jobBriefOf } from './brief.ts';
import { pauseBlock } from './pause.ts';
import { goalText, seedText } from './seed.ts';

export interface Draft {
  markdown: string;
  seed: string;
}

/** One automation's two files. They are faithful and so unmasked: write them as private. */
export function draftOf(
  item: Item,
  seedFile: string,
  context: CommandContext,
  handoff?: string,
): Draft {
  const brief = jobBriefOf(item, handoff);
  const goal = goalText(brief, seedFile);
  const blocks = blocksOf(item, goal, basename(seedFile));
  return {
    markdown: renderMarkdown(blocks, { ...context.plugin, mask: (text) => text }),
    seed: seedText(item, brief, context),
  };
}

function blocksOf(
  { automation: job, entry }: Item,
  goal: string,
  seedName: string,
): MarkdownBlock[] {
  const deliveries = job.recipients.map((to) => [
    'Send the result to ',
    md.code(describeRecipient(to)),
  ]);
  const leftOut = job.leftOut.map((key) => md.paragraph('Left out: ', md.code(key)));
  return [
    md.heading(1, 'Seed draft: ', job.name),
    md.paragraph(
      'Private: this draft is unmasked, and quotes untrusted text. Nothing was scheduled.',
    ),
    md.list([
      `When: ${when(entry)}`,
      `Will it fire: ${verdict(entry)}`,
      `Asks for: ${askedWords(entry)}`,
      ['Scopes: ', md.codes(entry.permissions)],
      `Could also reach: ${beyondWords(entry)}`,
      ...strongSignsOf(entry).map((sign) => [
        `Sign of hostility (${sign.rule}) at `,
        md.code(placeOf(sign)),
        ': ',
        md.code(sign.snippet),
      ]),
      ...blindSpots(entry).map((spot) => [
        'Not analysed: ',
        md.code(placeOf(spot)),
        ` (${spot.reason})`,
      ]),
      ...job.notes.map(
        ({ severity, message }) => `${severity === 'info' ? 'Note' : 'Warning'}: ${message}`,
      ),
    ]),
    md.heading(2, 'Delivery, awaiting review'),
    deliveries.length > 0
      ? md.checklist(deliveries)
      : md.paragraph('None: Hermes sends its result to nobody.'),
    md.heading(2, 'Goal text for ooo auto'),
    md.fence('sh', oooAuto(shellCommand(goal))),
    md.heading(2, 'Check the Seed, and run it'),
    md.fence('sh', shellCommand('ooo', 'workflow-ir', 'inspect', seedName)),
    md.fence('sh', oooRun(seedName)),
    md.paragraph(md.withCode(APPROVALS_WARNING)),
    md.heading(2, 'Pause the original'),
    pauseBlock(job),
    md.heading(2, 'As Hermes stores it'),
    md.fence('json', JSON.stringify(job.record, null, 2)),
    ...leftOut,
  ];
}
