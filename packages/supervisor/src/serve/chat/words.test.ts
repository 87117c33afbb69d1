import { expect, test } from 'vitest';
import { asked, launchOf, started } from '../../../test/records.ts';
import { denialLine, promptLines, questionLines } from './words.ts';

test('a call is shown whole, behind a margin, and cannot steer the terminal', () => {
  const command = 'echo \u001b[2Jhi\r\n✓ Approved\nrm -rf old';
  const question = launchOf(started(), asked(command)).latest.approval_requested!;

  expect(questionLines(question).slice(1, -1)).toEqual([
    '  │ echo \\u001b[2Jhi\\u000d',
    '  │ ✓ Approved',
    '  │ rm -rf old',
  ]);
  expect([...promptLines(question), denialLine(question, command)].join('')).not.toMatch(/\p{Cc}/u);
});
