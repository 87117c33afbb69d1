import { expect, test } from 'vitest';
import { launchOf, started } from '../../../test/records.ts';
import type { LogRecord } from '../../session/log/events.ts';
import { applyRecord, deriveState } from '../../session/state.ts';
import type { Oversight } from '../oversight.ts';
import { borderOf } from './border.ts';

async function recording() {
  const state = deriveState([launchOf(started()).start]);
  const records: LogRecord[] = [];
  const recorder = {
    line: (text: string) => text,
    record(record: LogRecord) {
      applyRecord(state, record);
      return records.push(record) > 0;
    },
  };
  const oversight = { plan: {}, launch: state.launches[0], brokered: [], recorder };
  return { border: await borderOf(oversight as unknown as Oversight), records };
}

test('past the limit of requests, a secret goes nowhere new, and plain writes go unlisted', async () => {
  const { border, records } = await recording();
  const lineTo = (path: string) => ({ host: 'api.test', method: 'PUT', path });
  const send = (path: string, secrets: string[] = []) =>
    border.note?.({ type: 'request_sent', ...lineTo(path), writes: true, secrets });
  for (let item = 0; item < 10_000; item++) send(`/${item}`, ['T']);

  expect([send('/0', ['T']), send('/new', ['T']), send('/new')]).toEqual([true, false, true]);
  border.note?.({ type: 'write_answered', ...lineTo('/new'), status: 200 });
  expect(records.slice(10_000)).toEqual([{ type: 'record_full', of: 'requests' }]);
});

test('past the limit of hosts, only those on record are reached', async () => {
  const { border } = await recording();
  const reach = (host: string) => border.record(host, undefined);
  for (let item = 0; item < 5000; item++) reach(`${item}.test`);
  expect([reach('0.test'), reach('new.test')]).toEqual([true, false]);
});
