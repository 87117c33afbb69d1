import { manifestOf } from '@ouroboros-hermes/core';
import { renderJsonSchema } from '@ouroboros-hermes/core/formats/json-schema';
import { expect, test } from 'vitest';
import { plugin } from './plugin.ts';
import { printedReportSchema } from '@ouroboros-hermes/supervisor/report/schema';
import { policySchema } from '@ouroboros-hermes/supervisor/launch/policy-file/schema';
import { logRecordSchema } from '@ouroboros-hermes/supervisor/session/log/events';

// After a deliberate change, `vitest run --update` writes these files again.

test('the committed manifest follows from the declared commands', async () => {
  const manifest = `${JSON.stringify(manifestOf(plugin), null, 2)}\n`;
  await expect(manifest).toMatchFileSnapshot('../ouroboros.plugin.json');
});

test('the published schema follows from the report', async () => {
  await expect(renderJsonSchema(printedReportSchema)).toMatchFileSnapshot(
    '../schemas/session-report.json',
  );
});

test('the published schema follows from the keys of a policy', async () => {
  await expect(renderJsonSchema(policySchema)).toMatchFileSnapshot('../schemas/hermes-policy.json');
});

test('the published schema follows from the records of the log', async () => {
  await expect(renderJsonSchema(logRecordSchema())).toMatchFileSnapshot(
    '../schemas/log-record.json',
  );
});
