import { posix } from 'node:path';
import type { Diagnostic } from '../diagnostic.ts';
import { builtInCommands } from '../skills/hermes/command-names.ts';
import type { CommandClaim, SlashCommand } from '../skills/slash-commands.ts';
import type { Registration } from './code/registrations.ts';
import type { HermesPlugin } from './plugin.ts';

/** Hermes's order of dispatch. */
const PRECEDENCE: CommandClaim['kind'][] = [
  'built_in',
  'quick_command',
  'plugin',
  'bundle',
  'skill',
];

/** Settles each command again with the plugins that may load. Among those, the last one wins. */
export function withPluginCommands(
  settled: readonly SlashCommand[],
  plugins: readonly { plugin: HermesPlugin; registrations: readonly Registration[] }[],
): { slashCommands: SlashCommand[]; diagnostics: Diagnostic[] } {
  const commands = new Map(settled.map((each) => [`${each.profile} ${each.command}`, each]));
  for (const { plugin, registrations } of plugins) {
    const { profile, loading } = plugin;
    // The loaders of providers and gateway hooks offer no way to register a command.
    if (loading.loads === false || loading.withoutConsent || loading.code === 'chosen_provider')
      continue;
    for (const { kind, name, file } of registrations) {
      if (kind !== 'command' || !name) continue;
      const command = `/${name}`;
      const earlier = commands.get(`${profile} ${command}`);
      const builtIn: CommandClaim[] = builtInCommands(plugin.release).has(name)
        ? [{ kind: 'built_in', name, file: undefined }]
        : [];
      const claim: CommandClaim = {
        kind: 'plugin',
        name: plugin.id,
        file: posix.join(plugin.path, file),
      };
      const [owner = claim, ...shadowed] = [
        claim,
        ...(earlier ? [earlier.owner, ...earlier.shadowed] : builtIn),
      ].sort((left, right) => PRECEDENCE.indexOf(left.kind) - PRECEDENCE.indexOf(right.kind));
      commands.set(`${profile} ${command}`, { command, profile, owner, shadowed });
    }
  }
  const slashCommands = [...commands.values()];
  return { slashCommands, diagnostics: slashCommands.flatMap(shadowings) };
}

function shadowings({ command, owner, shadowed }: SlashCommand): Diagnostic[] {
  if (owner.kind === 'built_in') return [];
  const winner = owner.kind === 'plugin' ? owner.name : `a quick command in ${owner.file}`;
  return shadowed
    .filter(({ kind }) => kind === 'plugin' || owner.kind === 'plugin')
    .map(({ file = '.' }) => ({
      code: 'command_shadowed',
      severity: 'info',
      file,
      message: `Its command ${command} is answered by ${winner}. Rename one to reach both.`,
    }));
}
