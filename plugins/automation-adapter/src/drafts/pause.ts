import { basename, dirname } from 'node:path';
import { type MarkdownBlock, md } from '@ouroboros-hermes/core/text/markdown';
import { shellCommand } from '@ouroboros-hermes/core/text/shell';
import type { InspectedAutomation } from '@ouroboros-hermes/hermes-parse';

/** How to stop the original, so that it does not run beside its Seed. */
export function pauseBlock(job: InspectedAutomation): MarkdownBlock {
  const { kind, id, home, file, line, record, forecast } = job;
  if (kind === 'blueprint')
    return md.paragraph(
      'A blueprint schedules nothing. If you accepted it, pause the job that it made.',
    );
  const isFoundByHermes =
    kind === 'cron' &&
    record['id'] === id &&
    !/^(store_fault|duplicate_id)$/.test(forecast.reason?.code ?? '');
  if (!isFoundByHermes || home === undefined)
    return md.paragraph(
      'Set ',
      md.code('enabled'),
      ' to ',
      md.code('false'),
      ` in the entry on line ${line} of `,
      md.code(file),
      '.',
    );

  // Without `-p`, Hermes would turn from the default profile to the active one.
  const profile = basename(dirname(home)) === 'profiles' ? [] : ['-p', 'default'];
  const command = shellCommand(
    'hermes',
    ...profile,
    'cron',
    'pause',
    ...(id.startsWith('-') ? ['--'] : []),
    id,
  );
  return md.fence('sh', `HERMES_HOME=${shellCommand(home)} ${command}`);
}
