import { join } from 'node:path';
import type { CommandContext, CommandResult } from '@ouroboros-hermes/core';
import { saveReport } from '@ouroboros-hermes/core/command/save';
import { CommandError } from '@ouroboros-hermes/core/errors';
import { displayPath } from '@ouroboros-hermes/core/host/host';
import { assertReplaceable } from '@ouroboros-hermes/core/output/report';
import { view } from '@ouroboros-hermes/core/terminal/view';
import { shellCommand } from '@ouroboros-hermes/core/text/shell';
import { draftOf } from '../drafts/draft.ts';
import { findItem } from '../drafts/find.ts';
import { itemsOf, riskMapOf } from '../map/risk-map.ts';
import { releaseWords } from '../map/wording.ts';
import { card, fileRemarks } from '../render/terminal.ts';
import { type JobSelection, takeSurvey } from '../survey.ts';

interface PlanInput extends Omit<JobSelection, 'path'> {
  job: string;
  from: string | undefined;
  out: string | undefined;
}

export function plan(input: PlanInput, context: CommandContext): CommandResult {
  const { host, audit, program } = context;
  if (input.out?.toLowerCase().endsWith('.json'))
    throw new CommandError(
      'usage',
      'End --out in .md for a draft, or in .yaml for its Seed alone. For JSON, add --json.',
    );
  const survey = takeSurvey({ ...input, path: input.from }, context);
  const item = findItem(itemsOf(survey), input.job, survey);
  const { entry } = item;

  const out = input.out ?? join(host.outputDir, `${entry.stem}.md`);
  const draftFile = /\.ya?ml$/i.test(out) ? undefined : out;
  const seedFile = draftFile ? `${out.replace(/\.md$/i, '')}.seed.yaml` : out;
  const draft = draftOf(item, seedFile, context);
  // Both files are written, or neither.
  assertReplaceable(seedFile, context.plugin);
  if (draftFile)
    saveReport(context, { path: draftFile, content: draft.markdown, private: true }, survey.homes);
  saveReport(context, { path: seedFile, content: draft.seed, private: true }, survey.homes);

  const check = shellCommand('ooo', 'workflow-ir', 'inspect', displayPath(seedFile, host));
  const profile = input.profile ? ['--profile', input.profile] : [];
  const release = input.hermesVersion ? ['--hermes-version', input.hermesVersion] : [];
  audit.answer({
    resume: `${program} ${shellCommand('plan', entry.stem, '--from', survey.source.path, ...profile, ...release, '--out', out)}`,
    downstream: [{ command: check, reason: 'Check that Ouroboros accepts the Seed.' }],
  });
  const map = riskMapOf(survey, [item], context);
  const written = audit.account.files_written.map((path) => displayPath(path, host));
  return {
    document: {
      hermes_version: map.hermes_version,
      job: entry,
      draft: draftFile ?? null,
      seed: seedFile,
      diagnostics: map.diagnostics,
    },
    view: () => [
      ...card(item),
      view.line(),
      ...fileRemarks(map),
      view.paragraph(view.tone('dim', releaseWords(map))),
      view.line('Nothing was scheduled. Wrote:'),
      ...written.map((path) => view.line(`  ${path}`)),
      view.line('Next: ', view.tone('accent', check)),
    ],
  };
}
