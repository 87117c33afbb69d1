import type { Author } from '../text/author.ts';
import type { Capability, Permission, PermissionRisk } from '../formats/manifest.ts';
import type { CommandContext, CommandResult } from './context.ts';

export interface Parameter {
  /** A `path` arrives absolute, resolved against the user's folder. Numbers are never negative. */
  type: 'string' | 'path' | 'boolean' | 'integer' | 'number';
  description: string;
  /** Stands for the value in usage lines; the name in capitals by default. */
  placeholder?: string;
  required?: boolean;
  /** An option that may be repeated, or a last argument that takes all remaining words. */
  multiple?: boolean;
  choices?: readonly string[];
  short?: string;
  /** Its heading in the help. Options with none are the everyday ones, and come first. */
  group?: string;
  /** The user's own words, which stay out of the ledger. */
  private?: boolean;
}

/** Keyed in camelCase. An option's flag is its key in kebab-case. */
export type Parameters = Readonly<Record<string, Parameter>>;

type Single<P extends Parameter> = P extends { choices: readonly (infer Choice)[] }
  ? Choice
  : P['type'] extends 'integer' | 'number'
    ? number
    : string;

type Value<P extends Parameter> = P['type'] extends 'boolean'
  ? boolean
  : P extends { multiple: true }
    ? Single<P>[]
    : P extends { required: true }
      ? Single<P>
      : Single<P> | undefined;

export type Input<P extends Parameters> = { -readonly [Name in keyof P]: Value<P[Name]> };

interface CommandTraits {
  name: string;
  /** Further names that the binary takes. The host knows only `name`. */
  aliases?: readonly string[];
  summary: string;
  risk: PermissionRisk;
  /** Checked under the host, and recorded, before the command runs. */
  scopes: readonly string[];
  capabilities: readonly Capability['name'][];
  /** What follows the command's name, for its help. */
  examples?: readonly string[];
  /** Left out of the manifest, since command names are global across a user's plugins. */
  binaryOnly?: boolean;
  /** Every word after the name goes unparsed to the one, `multiple`, argument. */
  passthrough?: boolean;
  /** Runs even if the ledger cannot be written, as stopping something must. */
  bestEffortAudit?: boolean;
}

export interface Command extends CommandTraits {
  arguments: Parameters;
  options: Parameters;
  run(input: Record<string, unknown>, context: CommandContext): Promise<CommandResult>;
}

/** Declares a command once: its parsing, help, input type and manifest entry all follow from this. */
export function defineCommand<const Arguments extends Parameters, const Options extends Parameters>(
  command: CommandTraits & {
    arguments: Arguments;
    options: Options;
    run(input: Input<Arguments> & Input<Options>, context: CommandContext): Promise<CommandResult>;
  },
): Command {
  return command as Command;
}

export interface Plugin extends Author {
  /** The word after `ooo`. */
  namespace: string;
  binary: string;
  description: string;
  /** Its folder in the repository. */
  sourcePath: string;
  /** What the host runs in the plugin's folder. The default is `node dist/cli.js`. */
  entrypoint?: string;
  capabilities: readonly Capability[];
  permissions: readonly Permission[];
  commands: readonly Command[];
}

/** Taken by every command. */
export const COMMON_OPTIONS = {
  json: { type: 'boolean', description: 'Print one JSON document.' },
  stateDir: {
    type: 'path',
    placeholder: 'DIR',
    description: 'Keep the audit ledger and other state here.',
  },
  help: { type: 'boolean', short: 'h', description: 'Show this help.' },
} as const satisfies Parameters;

export function flagName(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}
