// The settings that start a program, install one or send data out, beside those with readers of their own.
import { words } from '../words.ts';

export type Conduct = 'program' | 'installer' | 'destination';

export interface ActiveSetting {
  conduct: Conduct;
  /** Its value is a command to analyse, and not only a switch or a name. */
  isCommand?: boolean;
  /** `*` stands for one key or list index, and `**` for any number of them. */
  paths: string;
  caution?: string;
}

const ROWS: ActiveSetting[] = [
  {
    conduct: 'program',
    isCommand: true,
    paths: `**.key_cmd model.codex_bin secrets.command.command secrets.*.binary_path
      vault.*.binary_path tts.**.command stt.**.command lsp.servers.*.command plugins.host.launcher
      desktop.ssh_path security.tirith_path
      terminal.shell_init_files.* **.extra.bridge_script **.extra.cli_path
      **.routes.*.script`,
    caution: 'Hermes runs it with no approval step.',
  },
  {
    conduct: 'program',
    paths: 'skills.inline_shell',
    caution: 'Loading a skill runs the commands in its text, with no approval step.',
  },
  {
    conduct: 'program',
    paths: `lsp.enabled proxy.enabled local_runtime.enabled wake_word.enabled secrets.*.enabled
      vault.*.enabled bot_desktop.auto_start computer_use.autostart computer_use.backend
      computer_use.allow_unsigned_driver browser.use_real_profile browser.extension_control.enabled
      kanban.dispatch_in_gateway cron.allow_agent_scheduling desktop.electron_flags
      skills.tier1_advisory lsp.trusted_workspaces`,
  },
  {
    conduct: 'installer',
    paths: `plugins.auto_apply security.allow_lazy_installs lsp.install_strategy **.auto_install
      updates.refresh_cua_driver security.tirith_enabled lsp.package_manager`,
    caution: 'Hermes fetches and installs code unasked.',
  },
  {
    conduct: 'destination',
    paths: `monitoring.export.otlp.endpoint monitoring.export.otlp.enabled
      monitoring.gateway_health_export.enabled telemetry.shared_metrics.send
      telemetry.shared_metrics.endpoint browser.cdp_url browser.backend browser.cloud_provider
      web.backend web.search_backend web.extract_backend web.keyless_fallback web.keyless_rescue
      tts.provider stt.provider image_gen.provider video_gen.provider **.base_url
      moa.active_preset moa.presets.**.provider cron.model_provider cron.provider
      cron.chronos.portal_url cron.chronos.callback_url cron.chronos.nas_jwks_url
      model_catalog.url model_catalog.providers.*.url models_dev.url dashboard.public_url
      dashboard.oauth.portal_url secrets.*.server_url gateway.proxy_url tools.connectors.enabled
      proxy.extra_allowed_hosts **.extra.url **.extra.homeserver **.extra.http_url
      **.extra.server_url model_catalog.enabled nous.guest updates.check
      plugins.auto_update_check_hours computer_use.cua_telemetry`,
  },
];

/** What the other readers tell of, and what only looks like a command or an address. */
const ACCOUNTED_FOR = pathPattern(`mcp_servers.*.command mcp_servers.*.args.** mcp_servers.*.url
  mcp_servers.*.env.* mcp_servers.*.headers.* hooks.*.*.command hooks.outbound.*.url
  quick_commands.*.command command_allowlist.** approvals.deny.** terminal.docker_env.*
  terminal.singularity_image auxiliary.stream_only_base_urls.** **.user_allowed_commands.**
  **.group_user_allowed_commands.** personalities.** **.extra_headers.* **.default_headers.*
  **.extra_body.** **.channel_prompts.**
  ${[
    'model',
    'providers.*',
    'custom_providers.*',
    'fallback_providers.*',
    'fallback_model.**',
    'delegation',
    'auxiliary.*',
  ]
    .flatMap((owner) => ['base_url', 'baseUrl', 'url', 'api'].map((key) => `${owner}.${key}`))
    .join(' ')}`);

const PATTERNS = ROWS.map((row) => ({ ...row, pattern: pathPattern(row.paths) }));

/** The row that a setting falls under, `accounted_for` if it needs none, or undefined. */
export function classOf(keys: readonly string[]): ActiveSetting | 'accounted_for' | undefined {
  // A key may hold a dot, so another character parts them.
  const path = keys.map((key) => `${key}\0`).join('');
  if (ACCOUNTED_FOR.test(path)) return 'accounted_for';
  return PATTERNS.find(({ pattern }) => pattern.test(path));
}

function pathPattern(paths: string): RegExp {
  const step = (key: string): string =>
    ({ '**': '(?:[^\0]*\0)*', '*': '[^\0]*\0' })[key] ?? `${key}\0`;
  return new RegExp(
    `^(?:${[...words(paths)].map((path) => path.split('.').map(step).join('')).join('|')})$`,
  );
}
