import { fileURLToPath } from 'node:url';
import { scratch, ScratchUser } from '@ouroboros-hermes/testkit';
import { expect, it } from 'vitest';
import { type HermesTool, hermesTool } from '../../src/effects/tools/hermes-tools.ts';
import { toolsOfToolset } from '../../src/effects/tools/toolsets.ts';

interface Schema {
  type?: string;
  properties?: Record<string, Schema>;
  items?: Schema;
}

interface Shipped {
  tools: Record<string, { toolset: string | null; parameters: Schema | null }>;
  toolsets: Record<string, string[]>;
}

const PROBE = fileURLToPath(new URL('hermes_tools.py', import.meta.url));
/** Only the build that the tests install has this toolset. To the table it is a plugin's. */
const NOT_UPSTREAM = 'mqtt';
/** Our toolsets hold what any release puts in them, and some of Hermes's leave these out. */
const LEFT_OUT = /^(?:read_terminal|close_terminal|web_search|setup_mcp|kanban_schedule)$/;
const TELLING_NAME = /(?:^|_)(?:path|url|command|code|script|patch|image|file|artifact|deliver)s?$/;
/** Arguments with such a name that lead to no file, host or program of the call's own. */
const HARMLESS = [
  // Kept as text, for a later call to act on.
  'desktop_project path',
  'project_create path',
  'kanban_create workspace_path',
  // Relative to a skill's folder, which Hermes keeps it inside.
  'skill_view file_path',
  'skill_manage file_path',
  'skill_manage operations[].file_path',
  // The id of a group.
  'yb_query_group_info group_code',
  'yb_query_group_members group_code',
  'yb_send_dm group_code',
];

/** Each argument's place, as the table would name it. */
function placesIn({ properties = {} }: Schema, prefix = ''): string[] {
  return Object.entries(properties).flatMap(([key, schema]) => {
    const place = `${prefix}${key}${schema.type === 'array' ? '[]' : ''}`;
    return [place, ...placesIn(schema.items ?? schema, `${place}.`)];
  });
}

function placesOf({
  toolset: _toolset,
  effects: _effects,
  service: _service,
  ...rest
}: HermesTool) {
  return Object.values(rest)
    .flat()
    .filter((value) => typeof value === 'string');
}

it('knows every tool and toolset of this Hermes, and each argument that reaches something', async () => {
  const shipped = await new ScratchUser(scratch()).python<Shipped>('hermes', PROBE);
  const tools = Object.entries(shipped.tools).filter(([, tool]) => tool.toolset !== NOT_UPSTREAM);
  const names = tools.map(([name]) => name);
  expect(names).toEqual(expect.arrayContaining(['terminal', 'tool_call', 'meet_join']));
  expect(names.filter((name) => !hermesTool(name))).toEqual([]);

  for (const [name, { toolset, parameters }] of tools) {
    expect.soft(toolsOfToolset(toolset ?? 'all'), name).toContain(name);
    const known = placesOf(hermesTool(name)!);
    const unread = placesIn(parameters ?? {})
      .filter((place) => TELLING_NAME.test(place.replace(/^.*\.|\[\]$/g, '')))
      .filter((place) => !known.includes(place) && !HARMLESS.includes(`${name} ${place}`));
    expect.soft(unread, name).toEqual([]);
  }
  for (const [name, actual] of Object.entries(shipped.toolsets)) {
    if (name === NOT_UPSTREAM) continue;
    const ours = toolsOfToolset(name);
    expect.soft(ours, name).toEqual(expect.arrayContaining(actual));
    const extra = ours?.filter((tool) => names.includes(tool) && !actual.includes(tool));
    expect
      .soft(
        extra?.filter((tool) => !LEFT_OUT.test(tool)),
        name,
      )
      .toEqual([]);
  }
});
