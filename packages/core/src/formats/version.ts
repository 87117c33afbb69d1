import { CommandError } from '../errors.ts';

// Each stored format has a version of its own, beside its schema. A minor step only adds.

/** The version of the documents that `--json` prints. */
export const SCHEMA_VERSION = '1.0';

/** For a file that is only ever read by its writer, and counts as absent otherwise. */
export function isSameMajor(version: string, supported: string): boolean {
  return Number.parseInt(version) === Number.parseInt(supported);
}

/** Refuses a document from a later major version, which this release could only misread. */
export function assertReadableVersion(document: unknown, file: string, supported: string): void {
  const { schema_version: version, generator = 'the plugin' } = Object(document) as Record<
    string,
    unknown
  >;
  if (typeof version !== 'string' || !(Number.parseInt(version) > Number.parseInt(supported)))
    return;
  throw new CommandError(
    'newer_format',
    `${file} has schema version ${version}, and this release reads ${Number.parseInt(supported)}.x. Upgrade ${String(generator)}.`,
  );
}
