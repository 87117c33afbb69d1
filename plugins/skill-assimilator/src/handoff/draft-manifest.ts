import { type Manifest, manifestSchema } from '@ouroboros-hermes/core/formats/manifest';
import { isScope, SCOPES } from '@ouroboros-hermes/hermes-parse/scopes/scope-table';
import { nounOf, type Subject } from '../map/wording.ts';
import { FILES } from '../handoff-files.ts';
import { slugOf } from './slug.ts';

/** The host starts it in the installed folder, with the command's name as its first word. */
const THROUGH_THE_RUNNER = `sh -c 'folder=$PWD && cd "$OUROBOROS_PLUGIN_WORKDIR" && exec ooo hermes run --from "$folder" "$@"'`;

/** A starting point for a plugin of its own. A skill's runs it through the runner; a Hermes plugin's runs nothing. */
export function draftManifest(subject: Subject): Manifest {
  const name = `${nounOf(subject)}-${slugOf(subject)}`;
  // Command names are global across a user's plugins, so a plain `run` would clash.
  const command = `use-${slugOf(subject)}`;
  const isSkill = nounOf(subject) === 'skill';
  const scopes = subject.permissions.filter(isScope);
  const risk =
    (['destructive', 'write'] as const).find((grade) =>
      scopes.some((scope) => SCOPES[scope].risk === grade),
    ) ?? 'read_only';
  return manifestSchema.parse({
    schema_version: '0.1',
    name,
    version: /^\d+\.\d+\.\d+$/.exec(subject.version ?? '')?.[0] ?? '0.1.0',
    description: `Draft for the Hermes ${nounOf(subject)} ${subject.name}. ${isSkill ? 'It runs the reviewed files through hermes-agent-runner, under its trust.' : 'Its entrypoint only prints the handoff; replace it after review.'}`,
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
    entrypoint: {
      type: 'command',
      command: isSkill ? THROUGH_THE_RUNNER : `sh -c 'cat ${FILES.guide}'`,
    },
  } satisfies Manifest);
}
