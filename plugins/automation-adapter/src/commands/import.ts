import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Artifact, CommandContext, CommandResult } from '@ouroboros-hermes/core';
import { saveHandoff } from '@ouroboros-hermes/core/command/save';
import { displayPath } from '@ouroboros-hermes/core/host/host';
import { view } from '@ouroboros-hermes/core/terminal/view';
import { handoffPlace, leadPlaceTo } from '@ouroboros-hermes/core/output/handoff-place';
import { renderJson } from '@ouroboros-hermes/core/text/json';
import { renderMarkdown } from '@ouroboros-hermes/core/text/render-markdown';
import { shellCommand } from '@ouroboros-hermes/core/text/shell';
import { count } from '@ouroboros-hermes/core/text/words';
import { draftOf } from '../drafts/draft.ts';
import { draftPath, DRAFTS_FOLDER, seedPath } from '../map/stems.ts';
import { handoffBlocks } from '../handoff/markdown.ts';
import { commandsToTry, handoffOf, REPORT_FILE } from '../handoff/handoff.ts';
import { provenanceOf } from '../handoff/provenance.ts';
import { reportBlocks } from '../render/markdown.ts';
import { type Item, itemsOf, RISK_MAP_FILE, riskMapOf } from '../map/risk-map.ts';
import { fileRemarks } from '../render/terminal.ts';
import { releaseWords, summary } from '../map/wording.ts';
import { type JobSelection, takeSurvey } from '../survey.ts';

const DRAFTS_BETWEEN_PAUSES = 500;

export async function importAll(
  input: JobSelection & { out: string | undefined },
  context: CommandContext,
): Promise<CommandResult> {
  const { host, plugin, audit, now } = context;
  const survey = takeSurvey(input, context);
  const items = itemsOf(survey);
  const map = riskMapOf(survey, items, context);
  const folder = input.out ?? join(host.outputDir, 'import');
  const provenance = provenanceOf(survey);
  const place = handoffPlace(folder, provenance.source.content_sha256, host);
  const draft = handoffOf(survey, items, provenance, place, context);

  const artifacts: Artifact[] = [
    {
      path: REPORT_FILE,
      description: 'The report for people.',
      content: renderMarkdown(reportBlocks(map, items, now), plugin),
    },
    {
      path: RISK_MAP_FILE,
      description: 'The same for programs.',
      content: renderJson(map, plugin.mask),
    },
    {
      path: 'handoff.md',
      description: 'What to decide, and what to do next.',
      content: renderMarkdown(handoffBlocks(draft, map), plugin),
    },
    ...(await draftArtifacts(items, { folder, place }, context)),
    ...provenance.artifacts,
  ];
  saveHandoff(context, { folder, draft, artifacts }, survey.homes);
  leadPlaceTo(place, folder, host);

  const shown = displayPath(folder, host);
  audit.answer({
    downstream: draft.next_commands.map(({ command, reason }) => ({
      command: `${shellCommand('cd', folder)} && ${command}`,
      reason,
    })),
  });
  const next = commandsToTry(
    items.map(({ entry }) => entry),
    shown,
    host,
  );
  const step = next.find(({ command }) => command.startsWith('ooo hermes ')) ?? {
    command: shellCommand('cat', join(shown, 'handoff.md')),
    reason: 'Next, read what there is to decide.',
  };
  const warnings = map.diagnostics.filter(({ severity }) => severity !== 'info').length;
  return {
    document: { out: folder, ...map, next_commands: next },
    view: () => [
      ...fileRemarks(map),
      view.paragraph(view.tone('strong', summary(map)), ' Nothing was scheduled.'),
      view.paragraph(view.tone('dim', releaseWords(map))),
      view.line(),
      view.table(
        [
          [join(shown, REPORT_FILE), `schedules, risk, ${count(warnings, 'warning')}`],
          [join(shown, DRAFTS_FOLDER, '/'), `${count(items.length, 'draft')}, private`],
          [
            join(shown, 'handoff.md'),
            `${count(draft.unresolved_decisions.length, 'decision')} to make`,
          ],
        ],
        { indent: 2, overflow: 'wrap' },
      ),
      view.line(),
      view.paragraph(view.tone('dim', step.reason)),
      view.line('  ', step.command),
    ],
  };
}

async function draftArtifacts(
  items: readonly Item[],
  { folder, place }: { folder: string; place: string },
  context: CommandContext,
): Promise<Artifact[]> {
  const artifacts: Artifact[] = [];
  for (const [index, item] of items.entries()) {
    if (index % DRAFTS_BETWEEN_PAUSES === 0) {
      context.progress.update(`Drafting ${index + 1} of ${items.length}`);
      // Lets Ctrl-C in before anything is written.
      await setImmediate();
      context.signal.throwIfAborted();
    }
    const { stem } = item.entry;
    const { markdown, seed } = draftOf(item, join(folder, seedPath(stem)), context, place);
    artifacts.push(
      {
        path: draftPath(stem),
        description: 'A draft to review.',
        content: markdown,
        private: true,
        untrusted: true,
      },
      {
        path: seedPath(stem),
        description: 'Its Seed.',
        content: seed,
        private: true,
        untrusted: true,
      },
    );
  }
  return artifacts;
}
