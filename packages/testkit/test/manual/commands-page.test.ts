import { join } from 'node:path';
import { expect, test } from 'vitest';
import { plugin as runner } from '../../../../plugins/agent-runner/src/plugin.ts';
import { plugin as adapter } from '../../../../plugins/automation-adapter/src/plugin.ts';
import { plugin as assimilator } from '../../../../plugins/skill-assimilator/src/plugin.ts';
import { REPOSITORY_ROOT } from '../../src/repository.ts';
import { commandsPage } from './commands-page.ts';

// `npm test -- --update` writes the page again.
test('the command reference is what the plugins declare', async () => {
  await expect(commandsPage([assimilator, adapter, runner])).toMatchFileSnapshot(
    join(REPOSITORY_ROOT, 'docs', 'reference', 'commands.md'),
  );
});
