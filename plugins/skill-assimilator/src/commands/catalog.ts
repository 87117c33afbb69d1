import { extname, join } from 'node:path';
import type { CommandContext, CommandResult } from '@ouroboros-hermes/core';
import { saveReport } from '@ouroboros-hermes/core/command/save';
import { CommandError } from '@ouroboros-hermes/core/errors';
import { displayPath } from '@ouroboros-hermes/core/host/host';
import { view } from '@ouroboros-hermes/core/terminal/view';
import { renderJson } from '@ouroboros-hermes/core/text/json';
import { renderMarkdown } from '@ouroboros-hermes/core/text/render-markdown';
import { shellCommand } from '@ouroboros-hermes/core/text/shell';
import { count } from '@ouroboros-hermes/core/text/words';
import type { CapabilityMap } from '../map/schema.ts';
import { contentsOf } from '../map/wording.ts';
import { renderPage } from '../render/html/render-page.ts';
import { catalogReport } from '../render/markdown/catalog.ts';
import { exitCodeOf, type MapOptions, reviewBlocks, surveyAndReview } from './survey-and-review.ts';
import { renderSarif } from '../render/sarif/render-sarif.ts';
import { writeLock } from '../review/lock/write-lock.ts';
import { countJobs } from '../survey/count-jobs.ts';
import { protectedFolders } from '../survey/protected-folders.ts';
import { select, type Selection, type Target } from '../survey/select.ts';
import { opinionsView } from '../render/terminal/opinions.ts';
import { nothingFoundWords, totals } from '../render/terminal/overview.ts';

type Renderer = (map: CapabilityMap, context: CommandContext, selection: Selection) => string;

const markdown: Renderer = (map, { plugin }) => renderMarkdown(catalogReport(map), plugin);
const page: Renderer = (map, { plugin }, selection) =>
  renderPage(map, countJobs(selection), plugin);
const RENDERERS = new Map<string, Renderer>([
  ['.md', markdown],
  ['.markdown', markdown],
  ['.html', page],
  ['.htm', page],
  ['.json', (map, { plugin }) => renderJson(map, plugin.mask)],
  ['.lock', (map, { plugin }) => writeLock(map, plugin)],
  ['.sarif', (map, { plugin, host }) => renderSarif(map, plugin, host.workdir)],
]);

export async function catalog(
  input: Target & MapOptions & { out: string | undefined },
  context: CommandContext,
): Promise<CommandResult> {
  const out = input.out ?? join(context.host.outputDir, 'catalog.md');
  const render = RENDERERS.get(extname(out.toLowerCase().replace(/\.sarif\.json$/, '.sarif')));
  if (!render) {
    throw new CommandError(
      'usage',
      `Cannot tell a format from the name ${out}. End it in one of ${[...RENDERERS.keys()].join(', ')}.`,
    );
  }
  if (out === input.against && input.failOn.length > 0) {
    throw new CommandError(
      'usage',
      '--out would replace the map that --against names, so a failed review would pass the next time. Choose another --out, or drop --fail-on to accept the changes.',
    );
  }
  const selection = await select(input, context);
  const map = await surveyAndReview(selection, input, context);
  saveReport(
    context,
    { path: out, content: render(map, context, selection) },
    protectedFolders(selection, context),
  );

  const from = displayPath(map.source.path, context.host);
  context.audit.answer({
    downstream: [...map.skills, ...map.plugins].slice(0, 1).map(({ id }) => ({
      command: `${context.program} ${shellCommand('convert', id, '--from', from)}`,
      reason: 'Make a handoff and a Seed of a skill or a plugin, by its id in the catalogue.',
    })),
  });
  const review = await reviewBlocks(map);
  return {
    document: { out, summary: map.summary, diagnostics: map.diagnostics, review: map.review },
    exitCode: exitCodeOf(map),
    view: () => [
      view.line(
        `Wrote ${displayPath(out, context.host)}: ${contentsOf(map)}, ${count(map.diagnostics.length, 'diagnostic')}.`,
      ),
      view.line(),
      ...totals(map),
      view.paragraph(nothingFoundWords(map)),
      ...opinionsView(map, false),
      ...review,
    ],
  };
}
