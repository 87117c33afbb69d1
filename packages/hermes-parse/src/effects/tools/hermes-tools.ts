import type { EffectKind } from '../analysis.ts';
import { DESTROYS_REMOTELY, FETCHES, MUTATES, NOTHING, RUNS, WRITES } from '../rule.ts';

export interface HermesTool {
  /** As Hermes's registry names it. */
  toolset: string;
  /** What a call does, unless `actions` lists its `action` argument. */
  effects: readonly EffectKind[];
  actions?: Readonly<Record<string, readonly EffectKind[]>>;
  service?: string;
  /** Arguments that name local paths to read: a string or a list, which may hold URLs instead. */
  reads?: readonly string[];
  /** Arguments that name local paths to write. */
  writes?: readonly string[];
  /** The argument that holds a patch, which names the files that it changes. */
  patch?: string;
  /** The argument that names the folder to work in. */
  workdir?: string;
  /** The argument that holds shell text. */
  command?: string;
  /** The argument that holds Python. */
  code?: string;
  /** Arguments that may hold URLs to fetch. */
  urls?: readonly string[];
}

type Details = Omit<HermesTool, 'toolset' | 'effects'>;

function tools(
  toolset: string,
  names: string,
  effects: readonly EffectKind[],
  details: Details = {},
): Record<string, HermesTool> {
  const tool = { toolset, effects, ...details };
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, tool]));
}

function actions(names: string, effects: readonly EffectKind[]): NonNullable<Details['actions']> {
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, effects]));
}

const IMAGES = ['image_url', 'reference_image_urls'];

/** Every tool of the pinned Hermes, by name. Look names up with `hermesTool`. */
export const HERMES_TOOLS: Readonly<Record<string, HermesTool>> = {
  ...tools('terminal', 'terminal', RUNS, { command: 'command', workdir: 'workdir' }),
  ...tools('terminal', 'process', RUNS, { command: 'data' }),
  ...tools('terminal', 'read_terminal close_terminal', RUNS),
  ...tools('code_execution', 'execute_code', RUNS, { code: 'code' }),
  ...tools('computer_use', 'computer_use', RUNS),

  ...tools('file', 'read_file search_files', NOTHING, { reads: ['path'] }),
  ...tools('file', 'write_file', WRITES, { writes: ['path'] }),
  ...tools('file', 'patch', WRITES, { writes: ['path'], patch: 'patch' }),

  ...tools('web', 'web_search', FETCHES),
  ...tools('web', 'web_extract', FETCHES, { urls: ['urls'] }),
  ...tools('x_search', 'x_search', FETCHES),
  ...tools('browser', 'browser_navigate', FETCHES, { reads: ['url'], urls: ['url'] }),
  ...tools(
    'browser',
    `browser_back browser_click browser_console browser_get_images browser_press browser_scroll
     browser_snapshot browser_type browser_vision`,
    FETCHES,
  ),
  ...tools('browser-cdp', 'browser_cdp browser_dialog', FETCHES),

  ...tools('vision', 'vision_analyze', NOTHING, { reads: ['image_url'], urls: ['image_url'] }),
  ...tools('video', 'video_analyze', NOTHING, { reads: ['video_url'], urls: ['video_url'] }),
  ...tools('image_gen', 'image_generate', FETCHES, { reads: IMAGES, urls: IMAGES }),
  ...tools('video_gen', 'video_generate', FETCHES, { reads: IMAGES, urls: IMAGES }),
  ...tools('video_gen', 'xai_video_edit xai_video_extend', FETCHES, {
    reads: ['video_url'],
    urls: ['video_url'],
  }),
  ...tools('tts', 'text_to_speech', FETCHES, { writes: ['output_path'] }),

  ...tools('skills', 'skills_list skill_view', NOTHING),
  ...tools('skills', 'skill_manage', ['memory']),
  ...tools('memory', 'memory', ['memory']),
  ...tools('session_search', 'session_search', NOTHING),
  ...tools('todo', 'todo', NOTHING),
  ...tools('clarify', 'clarify', NOTHING),
  ...tools('project', 'project_list', NOTHING),
  ...tools('project', 'project_create project_switch', ['memory'], { workdir: 'path' }),
  ...tools('delegation', 'delegate_task', ['delegate']),
  ...tools('cronjob', 'cronjob', ['schedule'], { actions: { list: NOTHING }, workdir: 'workdir' }),

  // The board is lasting state of Hermes's, and a task that is ready starts a worker later.
  ...tools('kanban', 'kanban_show kanban_list kanban_attachments', NOTHING),
  ...tools('kanban', 'kanban_create kanban_unblock', ['schedule'], { workdir: 'workspace_path' }),
  ...tools('kanban', 'kanban_attach kanban_block kanban_comment kanban_heartbeat kanban_link', [
    'memory',
  ]),
  ...tools('kanban', 'kanban_complete', ['memory'], { reads: ['artifacts'] }),
  ...tools('kanban', 'kanban_attach_url', ['memory', 'network'], { urls: ['url'] }),

  // Not offered to the model by the pinned Hermes, but skills written for others still name it.
  ...tools('messaging', 'send_message', MUTATES, {
    service: 'messaging',
    actions: { list: NOTHING },
  }),
  ...tools('discord', 'discord', MUTATES, {
    service: 'discord',
    actions: actions('search_members fetch_messages', FETCHES),
  }),
  ...tools('discord_admin', 'discord_admin', MUTATES, {
    service: 'discord',
    actions: {
      ...actions(
        'list_guilds server_info list_channels channel_info list_roles member_info list_pins',
        FETCHES,
      ),
      ...actions('delete_message remove_role', DESTROYS_REMOTELY),
    },
  }),
  ...tools('feishu_doc', 'feishu_doc_read', FETCHES, { service: 'feishu' }),
  ...tools(
    'feishu_drive',
    'feishu_drive_list_comments feishu_drive_list_comment_replies',
    FETCHES,
    {
      service: 'feishu',
    },
  ),
  ...tools('feishu_drive', 'feishu_drive_add_comment feishu_drive_reply_comment', MUTATES, {
    service: 'feishu',
  }),
  ...tools(
    'hermes-yuanbao',
    'yb_query_group_info yb_query_group_members yb_search_sticker',
    FETCHES,
    { service: 'yuanbao' },
  ),
  ...tools('hermes-yuanbao', 'yb_send_sticker', MUTATES, { service: 'yuanbao' }),
  ...tools('hermes-yuanbao', 'yb_send_dm', MUTATES, {
    service: 'yuanbao',
    reads: ['media_files'],
  }),
  ...tools('homeassistant', 'ha_get_state ha_list_entities ha_list_services', FETCHES, {
    service: 'homeassistant',
  }),
  ...tools('homeassistant', 'ha_call_service', MUTATES, { service: 'homeassistant' }),
  ...tools('spotify', 'spotify_search spotify_albums', FETCHES, { service: 'spotify' }),
  ...tools(
    'spotify',
    'spotify_devices spotify_library spotify_playback spotify_playlists spotify_queue',
    MUTATES,
    {
      service: 'spotify',
      actions: {
        ...actions('list get get_state get_currently_playing recently_played', FETCHES),
        ...actions('remove remove_items', DESTROYS_REMOTELY),
      },
    },
  ),
};

/** Safe for names such as `constructor`, which a model or a skill can choose. */
export function hermesTool(name: string): HermesTool | undefined {
  return Object.hasOwn(HERMES_TOOLS, name) ? HERMES_TOOLS[name] : undefined;
}
