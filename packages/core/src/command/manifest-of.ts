import { type Manifest, manifestSchema } from '../formats/manifest.ts';
import { type Command, flagName, type Plugin } from './declaration.ts';
import { usageLine } from './usage.ts';

/** The `ouroboros.plugin.json` that a plugin's declarations amount to. */
export function manifestOf(plugin: Plugin): Manifest {
  return manifestSchema.parse({
    schema_version: '0.1',
    name: plugin.name,
    version: plugin.version,
    description: plugin.description,
    source: { type: 'local_path', path: plugin.sourcePath },
    commands: plugin.commands
      .filter(({ binaryOnly }) => !binaryOnly)
      .map((command) => commandEntry(plugin.namespace, command)),
    capabilities: plugin.capabilities,
    permissions: plugin.permissions,
    entrypoint: { type: 'command', command: plugin.entrypoint ?? 'node dist/cli.js' },
  });
}

function commandEntry(namespace: string, command: Command): Manifest['commands'][number] {
  return {
    namespace,
    name: command.name,
    summary: command.summary,
    usage: usageLine(`ooo ${namespace}`, command),
    risk: command.risk,
    // The host would prompt on stdout, and spoil `--json`.
    requires_confirmation: false,
    arguments: Object.entries({ ...command.arguments, ...command.options }).map(
      ([key, parameter]) => ({
        name: flagName(key),
        // Schema 0.1 has no type for fractions.
        type: parameter.type === 'number' ? 'string' : parameter.type,
        required: parameter.required ?? false,
        description: parameter.description,
      }),
    ),
  };
}
