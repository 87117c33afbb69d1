import type { EffectKind } from '../analysis.ts';
import { DESTROYS_REMOTELY, FETCHES, MUTATES, NOTHING, RUNS, WRITES } from '../rule.ts';

/**
 * An argument is named by its place in the call: `path`, `urls[]` for each item of a list, or
 * `tasks[].images[]` within objects.
 */
export interface HermesTool {
  /** As Hermes's registry names it. */
  toolset: string;
  /** What a call does, unless `actions` lists its `action` argument. */
  effects: readonly EffectKind[];
  actions?: Readonly<Record<string, readonly EffectKind[]>>;
  service?: string;
  /** But for its `actions`, it changes Hermes's settings, plugins or servers, or opens its vault. */
  administers?: true;
  /** Every call reads something on this machine, whether or not it names a path. */
  looksUp?: true;
  /** It waits for a person's answer. */
  asks?: true;
  /** It calls the tools that its arguments name. */
  relays?: true;
  /** It works wherever the terminal does. Other tools open their files in Hermes's own process. */
  onBackend?: true;
  /** Arguments that name local paths to read. */
  reads?: readonly string[];
  /** The argument that names a folder to search, by default the current one. */
  search?: string;
  /** The argument that holds what to search for. */
  pattern?: string;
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
  /** Arguments that name a script for Hermes to run, unless they hold a URL. */
  scripts?: readonly string[];
  /** Arguments that hold a URL, whose scheme may be left out. */
  pages?: readonly string[];
  /** Arguments that hold a URL, or else a local path to read. */
  media?: readonly string[];
  /** Arguments that hold a URL, or else something other than a path. */
  links?: readonly string[];
  /** Arguments of which the first that is given names the platform to send to. */
  recipient?: readonly string[];
  /** Arguments that say where a job's result goes. */
  deliveries?: readonly string[];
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

const BACKEND = { onBackend: true } as const;
const IMAGES = { media: ['image_url', 'reference_image_urls[]'] };
const VIDEO = { media: ['video_url'] };
const ARTIFACTS = { media: ['artifacts[]', 'metadata.artifacts[]'] };
const ADDS_A_SERVER: readonly EffectKind[] = ['package_install', 'execute'];

/** The tools of every supported Hermes, under all their names. Look names up with `hermesTool`. */
export const HERMES_TOOLS: Readonly<Record<string, HermesTool>> = {
  ...tools('terminal', 'terminal', RUNS, { ...BACKEND, command: 'command', workdir: 'workdir' }),
  ...tools('terminal', 'process process_manage', RUNS, { ...BACKEND, command: 'data' }),
  ...tools('terminal', 'read_terminal close_terminal', RUNS, BACKEND),
  ...tools('code_execution', 'execute_code', RUNS, { ...BACKEND, code: 'code' }),
  ...tools('computer_use', 'computer_use', RUNS),

  ...tools('file', 'read_file', NOTHING, { ...BACKEND, looksUp: true, reads: ['path'] }),
  ...tools('file', 'search_files', NOTHING, {
    ...BACKEND,
    looksUp: true,
    search: 'path',
    pattern: 'pattern',
  }),
  ...tools('file', 'write_file', WRITES, { ...BACKEND, writes: ['path'] }),
  ...tools('file', 'patch', WRITES, { ...BACKEND, writes: ['path'], patch: 'patch' }),

  ...tools('web', 'web_search', FETCHES),
  ...tools('web', 'web_extract', FETCHES, { pages: ['urls[]', 'urls[].url', 'urls[].href'] }),
  ...tools('x_search', 'x_search', FETCHES),
  ...tools('browser', 'browser_navigate', FETCHES, { pages: ['url'] }),
  ...tools(
    'browser',
    `browser_back browser_click browser_console browser_get_images browser_press browser_scroll
     browser_snapshot browser_type browser_vision`,
    FETCHES,
  ),
  ...tools('browser-cdp', 'browser_cdp', FETCHES, { pages: ['params.url'] }),
  ...tools('browser-cdp', 'browser_dialog', FETCHES),
  ...tools('browser-use', 'browser_exec', [...RUNS, ...FETCHES], { code: 'code' }),

  ...tools('vision', 'vision_analyze', NOTHING, { media: ['image_url'] }),
  ...tools('video', 'video_analyze', NOTHING, VIDEO),
  ...tools('image_gen', 'image_generate', FETCHES, IMAGES),
  ...tools('video_gen', 'video_generate', FETCHES, IMAGES),
  ...tools('video_gen', 'xai_video_edit xai_video_extend', FETCHES, VIDEO),
  ...tools('tts', 'text_to_speech', FETCHES, { writes: ['output_path'] }),

  ...tools('skills', 'skills_list skill_view', NOTHING, { looksUp: true }),
  // Whatever its `operations` are, Hermes keeps them inside a skill's folder.
  ...tools('skills', 'skill_manage', ['memory']),
  ...tools('memory', 'memory', ['memory']),
  ...tools('session_search', 'session_search', NOTHING, { looksUp: true }),
  ...tools('todo', 'todo todo_list', NOTHING),
  ...tools('clarify', 'clarify', NOTHING, { asks: true }),
  ...tools('project', 'project_list', NOTHING),
  ...tools('project', 'project_create project_switch', ['memory']),
  ...tools('project', 'desktop_project', ['memory'], { actions: { list: NOTHING } }),
  ...tools('delegation', 'delegate_task', ['delegate'], {
    actions: { list: NOTHING },
    media: ['tasks[].images[]', 'images[]'],
  }),
  ...tools('cronjob', 'cronjob cronjob_manage', ['schedule'], {
    actions: { list: NOTHING },
    scripts: ['script', 'monitor', 'monitor_script'],
    links: ['monitor', 'monitor_url'],
    deliveries: ['deliver', 'failure_deliver'],
  }),

  // The way to the tools that Hermes holds back from the model until it asks for them.
  ...tools('tool_search', 'tool_search tool_describe', NOTHING),
  ...tools('tool_search', 'tool_call', NOTHING, { relays: true }),

  ...tools(
    'browser',
    `browser_vault browser_vault_enter_code browser_vault_fill browser_vault_list
     browser_vault_save_login browser_vault_unlock`,
    FETCHES,
    { administers: true },
  ),
  ...tools('connections', 'manage_connections', ADDS_A_SERVER, {
    administers: true,
    actions: { '': FETCHES, status: FETCHES, display: FETCHES },
  }),
  ...tools('catalog', 'manage_catalog', ['package_install', 'memory'], {
    administers: true,
    actions: { search: FETCHES },
  }),
  ...tools('desktop_ui', 'setup_mcp', ADDS_A_SERVER, { administers: true }),
  ...tools('onboarding', 'setup_beat', ['memory'], { administers: true }),

  ...tools('desktop_ui', 'desktop_preview', FETCHES, {
    actions: { close: NOTHING },
    pages: ['url'],
    media: ['url'],
  }),
  ...tools('desktop_ui', 'drive_preview', FETCHES),
  ...tools('desktop_ui', 'read_window_below', NOTHING, { looksUp: true }),
  ...tools(
    'desktop_ui',
    'annotate_preview apply_layout focus_pane gui_tour react_to_message set_theme show_tip tip tour',
    NOTHING,
  ),

  // The board is lasting state of Hermes's, and a task that is ready starts a worker later.
  ...tools('kanban', 'kanban_show kanban_list kanban_attachments', NOTHING),
  ...tools('kanban', 'kanban_create kanban_unblock kanban_request_changes', ['schedule']),
  ...tools('kanban', 'kanban_request_review', ['schedule'], ARTIFACTS),
  ...tools(
    'kanban',
    'kanban_attach kanban_block kanban_comment kanban_heartbeat kanban_link kanban_schedule',
    ['memory'],
  ),
  ...tools('kanban', 'kanban_complete', ['memory'], ARTIFACTS),
  ...tools('kanban', 'kanban_attach_url', ['memory', 'network'], { links: ['url'] }),

  // Another agent does as it is asked, under no grant of ours.
  ...tools('a2a', 'a2a_call', MUTATES, { service: 'a2a', links: ['agent', 'agent_name', 'name'] }),
  ...tools('a2a', 'a2a_orchestrate', MUTATES, { service: 'a2a' }),
  ...tools('a2a', 'a2a_discover', FETCHES, { links: ['url'] }),
  ...tools('a2a', 'a2a_list a2a_history', NOTHING, { looksUp: true }),
  ...tools('messaging', 'message_agent', [...RUNS, ...MUTATES], { service: 'messaging' }),

  ...tools('google_meet', 'meet_join', MUTATES, { service: 'meet', links: ['url'] }),
  ...tools('google_meet', 'meet_leave meet_say', MUTATES, { service: 'meet' }),
  ...tools('google_meet', 'meet_status meet_transcript', FETCHES, { service: 'meet' }),

  // A memory provider's tools are a plugin's. These are listed for the files that they upload.
  ...tools('memory-provider', 'retaindb_upload_file', ['plugin_tool'], { reads: ['local_path'] }),
  ...tools('memory-provider', 'viking_add_resource', ['plugin_tool'], { media: ['url'] }),

  // Not offered to the model by Hermes any more, but skills written for others still name it.
  ...tools('messaging', 'send_message', MUTATES, {
    service: 'messaging',
    recipient: ['target', 'platform'],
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
    media: ['media_files[]', 'media_files[].path'],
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
