import { manifestOf } from '@ouroboros-hermes/core';
import { renderJsonSchema } from '@ouroboros-hermes/core/formats/json-schema';
import { expect, test } from 'vitest';
import { plugin } from './plugin.ts';
import { riskMapSchema } from './map/schema.ts';

test('the committed manifest follows from the declared commands', async () => {
  const manifest = `${JSON.stringify(manifestOf(plugin), null, 2)}\n`;
  await expect(manifest).toMatchFileSnapshot('../ouroboros.plugin.json');
});

test('the published schema follows from the risk map', async () => {
  await expect(renderJsonSchema(riskMapSchema)).toMatchFileSnapshot('../schemas/risk-map.json');
});
