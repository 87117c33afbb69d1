import { type Manifest, manifestSchema } from '@ouroboros-hermes/core';
import { isScope, SCOPES } from '@ouroboros-hermes/hermes-parse';
import { nounOf, type Subject } from '../map/wording.ts';
import { FILES } from './files.ts';
import { slugOf } from './slug.ts';

/** A starting point for making the skill a plugin of its own. As it stands, it runs nothing of the skill. */
export function draftManifest(subject: Subject): Manifest {
  const name = `${nounOf(subject)}-${slugOf(subject)}`;
  // Command names are global across a user's plugins, so a plain `run` would clash.
  const command = `use-${slugOf(subject)}`;
  const scopes = subject.permissions.filter(isScope);
  const risk =
    (['destructive', 'write'] as const).find((grade) =>
      scopes.some((scope) => SCOPES[scope].risk === grade),
    ) ?? 'read_only';
  return manifestSchema.parse({
    schema_version: '0.1',
    name,
    version: /^\d+\.\d+\.\d+$/.exec(subject.version ?? '')?.[0] ?? '0.1.0',
    description: `Draft for the Hermes ${nounOf(subject)} ${subject.name}. Its entrypoint only prints the handoff; replace it after review.`,
    source: { type: 'local_path', path: '.' },
    commands: [
      {
        namespace: name,
        name: command,
        summary: subject.description || subject.name,
        usage: `ooo ${name} ${command}`,
        risk,
        requires_confirmation: risk === 'destructive',
      },
    ],
    capabilities: [
      { name: 'handoff', access: 'read', reason: `Read the converted ${nounOf(subject)}.` },
    ],
    permissions: scopes.map((scope) => ({
      scope,
      risk: SCOPES[scope].risk,
      required: true,
      reason: `Lets the agent ${SCOPES[scope].description}.`,
    })),
    entrypoint: { type: 'command', command: `sh -c 'cat ${FILES.guide}'` },
  } satisfies Manifest);
}
