// Hashes that let two maps be compared, and give away nothing that a map masks.
import { scryptSync } from 'node:crypto';
import { sha256 } from '@ouroboros-hermes/core/hash';
import { type Mask, remembering } from '@ouroboros-hermes/core/text/mask';
import type { InspectedAutomation } from '@ouroboros-hermes/hermes-parse';
import {
  definitionOf,
  unknownFields,
} from '@ouroboros-hermes/hermes-parse/automations/jobs/job-fields';

// Maps store these hashes, so neither the cost nor the forms below may change.
const COST = { N: 2 ** 12, r: 8, p: 1 };
const FINGERPRINT_BYTES = 3;
const ADDRESS_FIELDS = new Set(['deliver', 'deliver_extra', 'failure_deliver', 'origin']);

/** Slow, so that a collision is dear; short, so that a guess at a chat id is never confirmed. */
const slowHash = remembering((text) =>
  scryptSync(text, 'recipient', FINGERPRINT_BYTES, COST).toString('hex'),
);

export function fingerprintOf({
  address,
  thread,
}: InspectedAutomation['recipients'][number]): string | null {
  return address === undefined ? null : slowHash(JSON.stringify([address, thread]));
}

/** Of what its author set and the files that it runs. A run changes none of it. */
export function contentHashOf(job: InspectedAutomation, hide: Mask): string {
  const fields = Object.entries(definitionOf(job)).filter(([key]) => !ADDRESS_FIELDS.has(key));
  const recipients = job.recipients.map((to) => [
    to.route,
    to.platform,
    to.onFailure,
    fingerprintOf(to),
  ]);
  const text = hide(JSON.stringify([Object.fromEntries(fields), job.repeat.times, recipients]));
  return sha256([text, ...job.asks.digests].join('\n'));
}

export function unknownFieldsOf(
  job: InspectedAutomation,
  hide: Mask,
): { name: string; sha256: string }[] {
  return unknownFields(job).map((name) => ({
    name: hide(name),
    sha256: sha256(hide(JSON.stringify({ [name]: job.record[name] }))),
  }));
}
