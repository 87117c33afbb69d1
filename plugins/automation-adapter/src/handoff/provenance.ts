import { relative } from 'node:path';
import type { Artifact, Handoff } from '@ouroboros-hermes/core';
import { sha256 } from '@ouroboros-hermes/core/hash';
import { copiedHome } from '../map/stems.ts';
import type { Survey } from '../survey.ts';

export interface ProvenanceCopies {
  artifacts: Artifact[];
  source: Handoff['source'] & { content_sha256: string };
}

/** Byte-for-byte copies of what was reviewed: job stores, and the scripts and skills that they name. */
export function provenanceOf({ profiles, automations, source, root }: Survey): ProvenanceCopies {
  const copies = profiles.flatMap(({ name, files }) =>
    files.map((file) => ({ ...file, profile: name })),
  );
  const files = copies.map(({ origin, bytes, executable }) => ({
    path: relative(root, origin),
    sha256: sha256(bytes),
    ...(executable && { executable }),
  }));
  const withSecrets = new Set(
    automations.filter(({ kind }) => kind === 'webhook').map((route) => route.relativeFile),
  );
  return {
    artifacts: copies.map(({ profile, path, bytes }) => ({
      path: `${copiedHome(profile)}/${path}`,
      content: bytes,
      description: 'A copy of a reviewed file.',
      private: true,
      untrusted: true,
    })),
    source: {
      ...source,
      content_sha256: sha256(files.map((file) => `${file.sha256}  ${file.path}\n`).join('')),
      files,
      left_out: [
        ...[...withSecrets].map((path) => ({
          path,
          reason: 'It holds webhook secrets. The drafts hold the rest of each route.',
        })),
        ...profiles.flatMap(({ leftOut }) =>
          leftOut.map(({ origin, reason }) => ({ path: relative(root, origin), reason })),
        ),
      ],
    },
  };
}
