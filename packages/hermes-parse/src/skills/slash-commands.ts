import { join } from 'node:path';
import type { GuardedReader } from '../files/guarded-reader.ts';
import type { Bundle } from './bundles.ts';
import { builtInCommands } from './hermes/command-names.ts';
import type { SkillIndex } from './skill-index.ts';

export interface CommandClaim {
  kind: 'built_in' | 'quick_command' | 'plugin' | 'bundle' | 'skill';
  /** For a skill or a plugin, its `id`. */
  name: string;
  /** Relative to the scanned folder. A built-in command has none. */
  file: string | undefined;
}

/** A slash command that something in the scanned files wants. */
export interface SlashCommand {
  /** With its slash. */
  command: string;
  profile: string | undefined;
  owner: CommandClaim;
  shadowed: CommandClaim[];
}

const OWNERS: Record<CommandClaim['kind'], string> = {
  built_in: 'Hermes itself',
  quick_command: 'a quick command in',
  plugin: 'the plugin',
  bundle: 'the bundle',
  skill: 'the skill',
};

/**
 * Settles who answers each command, in Hermes's order of dispatch, and takes `slashCommand` from a
 * skill that Hermes would not register. `withPluginCommands` adds those of plugins.
 */
export function settleSlashCommands(
  reader: GuardedReader,
  index: SkillIndex,
  bundles: readonly Bundle[],
): SlashCommand[] {
  const reserved = builtInCommands(index.library.release);
  const commands = new Map<string, SlashCommand>();
  const claim = (command: string, claimant: CommandClaim & { file: string }): void => {
    const name = command.slice(1);
    const builtIn: CommandClaim = { kind: 'built_in', name, file: undefined };
    const owner = reserved.has(name) ? builtIn : claimant;
    const entry = commands.get(command) ?? { command, profile: index.profile, owner, shadowed: [] };
    commands.set(command, entry);
    if (entry.owner === claimant) return;
    entry.shadowed.push(claimant);
    const winner = `${OWNERS[entry.owner.kind]} ${entry.owner.file ?? ''}`.trim();
    reader.report(join(reader.root, claimant.file), {
      code: 'command_shadowed',
      severity: 'info',
      message: `Its command ${command} is answered by ${winner}. Rename one to reach both.`,
    });
  };

  const config = index.library.home?.config;
  if (config) {
    for (const { name, runsShell, line } of config.quickCommands) {
      claim(`/${name}`, { kind: 'quick_command', name, file: reader.relative(config.file) });
      if (!runsShell) continue;
      const message = `The quick command /${name} runs a shell command, with no approval step.`;
      reader.report(config.file, { code: 'shell_quick_command', severity: 'info', line, message });
    }
  }
  for (const { command, name, file } of bundles) claim(command, { kind: 'bundle', name, file });

  const registered = new Set([...reserved].map((name) => `/${name}`));
  for (const { id, file, origin, hermesView: view } of index.entries.map(({ skill }) => skill)) {
    const command = view.slashCommand;
    // A project's skill has its command in that project alone.
    if (command === undefined || origin === 'project') continue;
    claim(command, { kind: 'skill', name: id, file: reader.relative(file) });
    if (registered.has(command)) view.slashCommand = undefined;
    registered.add(command);
  }
  return [...commands.values()];
}
