import { CommandError } from '../errors.ts';

/** The version of the documents that core writes. A minor step only adds. */
export const SCHEMA_VERSION = '1.0';

/** Refuses a document from a later major version, which this release could only misread. */
export function assertReadableVersion(
  document: unknown,
  file: string,
  supported = SCHEMA_VERSION,
): void {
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
