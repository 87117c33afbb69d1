import type { FileText, GuardedReader } from '../files/guarded-reader.ts';
import { LIMITS, ourLimit } from '../limits.ts';
import { type JsonDocument, parseJson } from '../syntax/json/parse-json.ts';
import { cannotTell } from './schedule/forecast.ts';

/** A store that holds automations which we cannot list. Going on would undercount them. */
export class UnreadableStoreError extends Error {
  override readonly name = 'UnreadableStoreError';

  constructor(
    readonly code: string,
    /** Absolute. */
    readonly file: string,
    cause: string,
  ) {
    super(`${file}: ${cause}`);
  }
}

export const PAST_DEPTH_LIMIT = cannotTell(
  'json_limit',
  `its file nests deeper than ${ourLimit(LIMITS.jsonDepth, 'levels')}`,
);

/** Undefined for a file that is not there. */
export function readJsonStore(
  reader: GuardedReader,
  path: string,
): (JsonDocument & { file: FileText }) | undefined {
  const file = reader.readText(path, { maxBytes: LIMITS.storeBytes });
  if (!file.ok) {
    if (file.code === 'file_missing') return undefined;
    throw new UnreadableStoreError(file.code, path, file.reason);
  }
  const json = parseJson(file.text);
  if (json.ok && json.limitLine !== undefined)
    reader.report(path, {
      code: 'json_limit',
      severity: 'warning',
      line: json.limitLine,
      message: `What lies deeper than ${ourLimit(LIMITS.jsonDepth, 'levels')} was not read. Hermes may well read the file. Remove the nesting.`,
    });
  if (json.ok) return { ...json, file };
  throw new UnreadableStoreError(
    'invalid_json',
    path,
    `invalid JSON at line ${json.line}, column ${json.column}: ${json.cause}. ` +
      (path.endsWith('.json')
        ? 'Hermes runs nothing from this file. Mend it, or restore it from a backup.'
        : 'Give a Hermes home or a jobs.json.'),
  );
}
