import { manifestOf } from '@ouroboros-hermes/core';
import { renderJsonSchema } from '@ouroboros-hermes/core/formats/json-schema';
import { expect, it } from 'vitest';
import { capabilityMapSchema } from './map/schema.ts';
import { plugin } from './plugin.ts';

// `npm test -- --update` writes both files again.
it('the committed manifest is what the commands declare', async () => {
  await expect(`${JSON.stringify(manifestOf(plugin), null, 2)}\n`).toMatchFileSnapshot(
    '../ouroboros.plugin.json',
  );
});

it('the published capability map schema is current', async () => {
  await expect(renderJsonSchema(capabilityMapSchema)).toMatchFileSnapshot(
    '../schemas/capability-map.json',
  );
});
