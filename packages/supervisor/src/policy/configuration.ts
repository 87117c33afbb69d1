import { isSecretName } from '@ouroboros-hermes/hermes-parse/secrets/secret-name';
import * as z from 'zod';
import type { Stop } from '../terms/stop.ts';
import { type Grant, isGranted } from '../terms/grant.ts';

const names = z.array(z.string()).catch([]);
const table = z.record(z.string(), z.unknown()).catch({});
const section = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.preprocess((value) => table.parse(value), z.object(shape));

/** What the policy needs of the configuration, as the running Hermes has merged it. */
export const configurationSchema = section({
  model: section({ openai_runtime: z.string().catch(''), api_mode: z.string().catch('') }),
  skills: section({
    inline_shell: z.unknown().optional().transform(Boolean),
    external_dirs: z.preprocess((value) => [value].flat(), names),
  }),
  terminal: section({
    backend: z.string().catch(''),
    env_passthrough: names,
    docker_forward_env: names,
  }),
  memory: section({ provider: z.string().catch('') }),
  quick_commands: table,
  mcp_servers: table,
  hooks: table,
  providers: table,
  plugins: section({ enabled: names }),
});

export type Configuration = z.infer<typeof configurationSchema>;

/** Modes in which another agent runs its own tools, out of reach of Hermes's hooks. */
export function ungatedMode(...modes: readonly string[]): Stop | undefined {
  const mode = modes.find((each) => /^(?:codex_app_server|copilot-acp)$/i.test(each.trim()));
  if (mode === undefined) return undefined;
  return {
    reason: 'ungated_mode',
    message: `With ${mode}, Hermes hands the turn to another agent whose tools skip the gate, so it did not run. Choose another runtime or provider in Hermes's configuration.`,
  };
}

/** Configured routes that run shell with no tool call. */
function shellRoutes({ skills, quick_commands }: Configuration): string[] {
  const commands = Object.keys(quick_commands).filter(
    (name) => table.parse(quick_commands[name]).type === 'exec',
  );
  return [
    ...(skills.inline_shell ? ['skills.inline_shell'] : []),
    ...commands.map((name) => `quick_commands.${name}`),
  ];
}

/** All that this configuration runs without asking the gate. */
export function bypassesOf(configuration: Configuration): string[] {
  const { mcp_servers, hooks, plugins, memory, providers } = configuration;
  return [
    ...shellRoutes(configuration),
    ...Object.keys(mcp_servers).map((name) => `mcp_servers.${name}`),
    ...Object.keys(hooks).map((name) => `hooks.${name}`),
    ...Object.keys(providers)
      .filter((name) => table.parse(providers[name]).key_cmd)
      .map((name) => `providers.${name}.key_cmd`),
    ...plugins.enabled.map((name) => `plugins.${name}`),
    ...(memory.provider === '' ? [] : [`memory.provider ${memory.provider}`]),
  ];
}

/** Why Hermes must not start with this configuration under this grant. */
export function objectionTo(configuration: Configuration, grant: Grant): Stop | undefined {
  const routes = shellRoutes(configuration);
  if (routes.length > 0 && !isGranted('shell:execute', grant)) {
    return {
      reason: 'ungated_route',
      message: `Hermes is configured to run shell past the gate (${routes.join(', ')}), so it needs shell:execute to start. Grant that, or take those settings out of its config.yaml.`,
    };
  }
  return ungatedMode(configuration.model.openai_runtime, configuration.model.api_mode);
}

/** The secrets written in a configuration or a credentials file, with the keys that hold them. */
export function secretsIn(value: unknown, path: readonly string[] = []): Map<string, string> {
  if (typeof value === 'string') {
    return new Map(
      value !== '' && isSecretName(path.at(-1) ?? '')
        ? [[`${path[0]}:${path.slice(1).join('.')}`, value]]
        : [],
    );
  }
  if (typeof value !== 'object' || value === null) return new Map();
  return new Map(
    Object.entries(value).flatMap(([key, item]) => [...secretsIn(item, [...path, key])]),
  );
}
