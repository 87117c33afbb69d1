import { view, type ViewBlock } from '../terminal/view.ts';
import {
  type Command,
  COMMON_OPTIONS,
  flagName,
  type Parameter,
  type Plugin,
} from './declaration.ts';

const SHORT_LIST = 12;

export function placeholderOf(key: string, parameter: Parameter): string {
  return parameter.placeholder ?? parameter.choices?.join('|') ?? flagName(key).toUpperCase();
}

export function optionLabel(key: string, parameter: Parameter): string {
  const flag = `--${flagName(key)}`;
  return parameter.type === 'boolean' ? flag : `${flag} ${placeholderOf(key, parameter)}`;
}

export function usageLine(program: string, command: Command): string {
  const words = Object.entries(command.arguments).map(([key, parameter]) => {
    const label = placeholderOf(key, parameter) + (parameter.multiple ? '...' : '');
    return parameter.required ? label : `[${label}]`;
  });
  const requiredOptions = Object.entries(command.options).filter(([, { required }]) => required);
  return [
    program,
    command.name,
    ...words,
    ...requiredOptions.map(([key, parameter]) => optionLabel(key, parameter)),
    '[options]',
  ].join(' ');
}

export function pluginHelp(program: string, plugin: Plugin): ViewBlock[] {
  return [
    view.paragraph(plugin.description),
    ...section(
      'Commands',
      plugin.commands.map(({ name, summary }) => [name, summary]),
    ),
    view.line(),
    view.line(`For a command's options: ${program} COMMAND -h`),
  ];
}

function optionGroups({ options }: Command): [title: string, [string, Parameter][]][] {
  const all = Object.entries<Parameter>({ ...options, ...COMMON_OPTIONS });
  // In a short list, a heading would only be in the way.
  const titleOf = ({ group }: Parameter): string => (all.length > SHORT_LIST && group) || 'Options';
  const titles = new Set(['Options', ...all.map(([, option]) => titleOf(option))]);
  return [...titles].map((title) => [title, all.filter(([, option]) => titleOf(option) === title)]);
}

export function commandHelp(program: string, command: Command): ViewBlock[] {
  const examples = (command.examples ?? []).map((example) =>
    view.line(`  ${program} ${command.name} ${example}`),
  );
  return [
    view.paragraph(command.summary),
    view.line(),
    view.line(view.tone('strong', 'Usage: '), usageLine(program, command)),
    ...section(
      'Arguments',
      Object.entries(command.arguments).map(([key, parameter]) => [
        placeholderOf(key, parameter),
        parameter.description,
      ]),
    ),
    ...optionGroups(command).flatMap(([title, options]) =>
      section(
        title,
        options.map(([key, parameter]) => [
          (parameter.short ? `-${parameter.short}, ` : '') + optionLabel(key, parameter),
          parameter.description,
        ]),
      ),
    ),
    ...(examples.length > 0
      ? [view.line(), view.line(view.tone('strong', 'Examples')), ...examples]
      : []),
  ];
}

function section(title: string, rows: string[][]): ViewBlock[] {
  if (rows.length === 0) return [];
  return [
    view.line(),
    view.line(view.tone('strong', title)),
    view.table(rows, { indent: 2, overflow: 'wrap' }),
  ];
}
