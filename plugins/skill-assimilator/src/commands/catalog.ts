import { extname, join } from 'node:path';
import {
  type Author,
  type CommandContext,
  CommandError,
  type CommandResult,
  count,
  displayPath,
  renderJson,
  renderMarkdown,
  saveReport,
  shellCommand,
  view,
} from '@ouroboros-hermes/core';
import type { CapabilityMap } from '../map/schema.ts';
import { catalogReport } from '../reports/catalog.ts';
import { protectedFolders } from '../survey/protected-folders.ts';
import { select, type Target } from '../survey/select.ts';
import { survey } from '../survey/survey.ts';
import { totals } from '../views/overview.ts';

type Renderer = (map: CapabilityMap, author: Author) => string;

const markdown: Renderer = (map, author) => renderMarkdown(catalogReport(map), author);
const RENDERERS = new Map<string, Renderer>([
  ['.md', markdown],
  ['.markdown', markdown],
  ['.json', (map, author) => renderJson(map, author.mask)],
]);

export async function catalog(
  input: Target & { out: string | undefined },
  context: CommandContext,
): Promise<CommandResult> {
  const out = input.out ?? join(context.host.outputDir, 'catalog.md');
  const render = RENDERERS.get(extname(out).toLowerCase());
  if (!render) {
    throw new CommandError(
      'usage',
      `Cannot tell a format from the name ${out}. End it in one of ${[...RENDERERS.keys()].join(', ')}.`,
    );
  }
  const selection = select(input, context);
  const map = await survey(selection, context);
  saveReport(
    context,
    { path: out, content: render(map, context.plugin) },
    protectedFolders(selection, context),
  );

  const from = displayPath(map.source.path, context.host);
  context.audit.answer({
    downstream: map.skills.slice(0, 1).map(({ id }) => ({
      command: `${context.program} ${shellCommand('convert', id, '--from', from)}`,
      reason: 'Make a handoff and a Seed of a skill, by its id in the catalogue.',
    })),
  });
  return {
    document: { out, summary: map.summary, diagnostics: map.diagnostics },
    view: () => [
      view.line(
        `Wrote ${displayPath(out, context.host)}: ${count(map.skills.length, 'skill')}, ${count(map.diagnostics.length, 'diagnostic')}.`,
      ),
      view.line(),
      totals(map),
    ],
  };
}
