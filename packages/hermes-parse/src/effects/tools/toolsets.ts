import { HERMES_TOOLS } from './hermes-tools.ts';

const EDITOR = `web terminal file vision skills browser todo memory session_search code_execution
  delegation connections`;
const CORE = `${EDITOR} image_gen tts clarify cronjob homeassistant kanban computer_use`;
const PLATFORM_EXTRAS = 'discord discord_admin feishu_doc feishu_drive yuanbao';

/** Toolsets made of other toolsets and of single tools. */
const COMPOSITES = new Map(
  Object.entries({
    search: 'web_search',
    browser: 'browser-cdp browser-use web_search',
    yuanbao:
      'yb_query_group_info yb_query_group_members yb_search_sticker yb_send_dm yb_send_sticker',
    context_engine: '',
    bot_room: '',
    desktop_ui: 'read_terminal close_terminal',
    debugging: 'terminal web file',
    safe: 'web vision image_gen',
    coding: `${EDITOR} clarify`,
    'hermes-acp': EDITOR,
    'hermes-api-server': `${EDITOR} image_gen cronjob homeassistant`,
    'hermes-webhook': 'web vision clarify',
    'hermes-discord': `${CORE} discord discord_admin`,
    'hermes-feishu': `${CORE} feishu_doc feishu_drive`,
    'hermes-yuanbao': CORE,
    'hermes-gateway': `${CORE} ${PLATFORM_EXTRAS}`,
  }),
);

/** The tools that a toolset offers in any release, sorted; undefined for a plugin's or an MCP server's. */
export function toolsOfToolset(name: string): string[] | undefined {
  const all = Object.entries(HERMES_TOOLS);
  if (name === 'all' || name === '*') return all.map(([tool]) => tool).sort();
  const own = all.filter(([, tool]) => tool.toolset === name).map(([tool]) => tool);
  // Every other chat platform, a plugin's included, gets the core tools.
  const parts = COMPOSITES.get(name) ?? (name.startsWith('hermes-') ? CORE : undefined);
  if (parts === undefined) return own.length > 0 ? own.sort() : undefined;
  const included = (parts.match(/\S+/g) ?? []).flatMap((part) => toolsOfToolset(part) ?? [part]);
  return [...new Set([...own, ...included])].sort();
}
