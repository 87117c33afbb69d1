import type { Command, Parameters, Plugin } from '../../../core/src/index.ts';
import { COMMON_OPTIONS, flagName } from '../../../core/src/command/declaration.ts';
import { optionLabel, placeholderOf, usageLine } from '../../../core/src/command/usage.ts';
import { type MarkdownBlock, md } from '../../../core/src/text/markdown.ts';
import { renderMarkdown } from '../../../core/src/text/render-markdown.ts';

/** With fewer options in common, repeating them reads better than pointing to another command. */
const WORTH_SHARING = 8;
const WORTH_GROUPING = 10;

type Option = [key: string, parameter: Parameters[string]];

export function commandsPage(plugins: readonly Plugin[]): string {
  const blocks = [
    md.heading(1, 'Commands'),
    md.paragraph(
      md.withCode(
        "This page is generated from the commands' declarations by `npm test -- --update`. ",
      ),
      'Every command takes these options:',
    ),
    ...parameterTable({}, COMMON_OPTIONS),
    ...plugins.flatMap(pluginSection),
  ];
  return renderMarkdown(blocks, { name: 'manual', version: '0', mask: (text) => text });
}

function pluginSection(plugin: Plugin): MarkdownBlock[] {
  return [
    md.heading(2, plugin.name),
    md.paragraph(
      md.withCode(
        `The binary \`${plugin.binary}\` takes every command; \`ooo ${plugin.namespace}\` takes those that are shown with it.`,
      ),
    ),
    ...plugin.commands.flatMap((command) => commandSection(plugin, command)),
  ];
}

function commandSection(plugin: Plugin, command: Command): MarkdownBlock[] {
  const program = command.binaryOnly ? plugin.binary : `ooo ${plugin.namespace}`;
  const { aliases, examples = [] } = command;
  const model = plugin.commands.find((other) => shared(command, other).length >= WORTH_SHARING);
  const borrowed = model && model !== command ? shared(command, model) : [];
  const own = Object.entries(command.options).filter(([key]) => !borrowed.includes(key));
  return [
    md.heading(3, `${program} ${command.name}`),
    md.paragraph(
      command.summary,
      aliases ? [' The binary also takes it as ', md.codes(aliases), '.'] : [],
      model && borrowed.length > 0 ? borrowing(model, borrowed) : [],
    ),
    md.fence(
      'text',
      [
        usageLine(program, command),
        ...(examples.length > 0 ? [''] : []),
        ...examples.map((example) => `${program} ${command.name} ${example}`.trim()),
      ].join('\n'),
    ),
    ...optionTables(command, own),
  ];
}

/** In the groups that the help has. */
function optionTables(command: Command, own: Option[]): MarkdownBlock[] {
  if (own.length < WORTH_GROUPING)
    return parameterTable(command.arguments, Object.fromEntries(own));
  const within = (title?: string) =>
    Object.fromEntries(own.filter(([, { group }]) => group === title));
  return [
    ...parameterTable(command.arguments, within()),
    ...[...new Set(own.flatMap(([, { group }]) => group ?? []))].flatMap((title) => [
      md.heading(4, title),
      ...parameterTable({}, within(title)),
    ]),
  ];
}

function shared(command: Command, other: Command): string[] {
  return Object.keys(command.options).filter((key) => command.options[key] === other.options[key]);
}

function borrowing(model: Command, borrowed: readonly string[]) {
  const lacking = Object.keys(model.options)
    .filter((key) => !borrowed.includes(key))
    .map((key) => `--${flagName(key)}`);
  const exceptions = lacking.length > 0 ? [', except ', md.codes(lacking)] : [];
  return [' It takes the options of ', md.code(model.name), exceptions, '.'];
}

function parameterTable(positional: Parameters, options: Parameters): MarkdownBlock[] {
  const rows = [
    ...Object.entries(positional).map(([key, parameter]) => [
      md.code(placeholderOf(key, parameter)),
      parameter.description,
    ]),
    ...Object.entries(options).map(([key, parameter]) => [
      md.codes([...(parameter.short ? [`-${parameter.short}`] : []), optionLabel(key, parameter)]),
      parameter.description + (parameter.multiple ? ' Repeatable.' : ''),
    ]),
  ];
  return rows.length > 0 ? [md.table(['Word', 'Meaning'], rows)] : [];
}
