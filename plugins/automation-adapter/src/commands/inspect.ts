import type { CommandContext, CommandResult } from '@ouroboros-hermes/core';
import { shellCommand } from '@ouroboros-hermes/core/internal';
import { itemsOf, riskMapOf } from '../map/risk-map.ts';
import { inspectionView } from '../render/terminal.ts';
import { type JobSelection, takeSurvey } from '../survey.ts';

export function inspect(selection: JobSelection, context: CommandContext): CommandResult {
  const survey = takeSurvey(selection, context);
  const items = itemsOf(survey);
  const map = riskMapOf(survey, items, context);
  const command = `${context.program} ${shellCommand('import', survey.source.path, '--out', 'cron-review')}`;
  context.audit.answer({ downstream: [{ command, reason: 'Draft a Seed for each automation.' }] });
  return { document: map, view: () => inspectionView(map, items) };
}
