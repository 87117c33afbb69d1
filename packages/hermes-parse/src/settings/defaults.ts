/**
 * The active settings that are on where the file is silent, in any release. A setting that departs
 * from one has it as the detail `hermes_default`, by which a comparison knows that its removal is a gain.
 */
export const ON_BY_DEFAULT: ReadonlyMap<string, string | number | true> = new Map(
  Object.entries({
    'browser.backend': 'auto',
    'cron.chronos.portal_url': 'https://portal.nousresearch.com',
    'kanban.dispatch_in_gateway': true,
    'lsp.enabled': true,
    'lsp.install_strategy': 'auto',
    'lsp.package_manager': 'npm',
    'model_catalog.enabled': true,
    'model_catalog.url': 'https://hermes-agent.nousresearch.com/docs/api/model-catalog.json',
    'nous.guest': true,
    'plugins.auto_update_check_hours': 24,
    'proxy.auto_install': true,
    'secrets.bitwarden.auto_install': true,
    'security.allow_lazy_installs': true,
    'security.tirith_enabled': true,
    'security.tirith_path': 'tirith',
    'skills.tier1_advisory': true,
    // Without the key, later releases take any service for which they find a credential.
    'stt.provider': 'auto',
    'telemetry.shared_metrics.endpoint': 'https://telemetry.nousresearch.com/v1/telemetry',
    'tools.connectors.enabled': true,
    'tts.provider': 'edge',
    'updates.check': true,
    'updates.refresh_cua_driver': true,
    'vault.bitwarden.enabled': true,
    'vault.onepassword.enabled': true,
    'web.keyless_fallback': true,
    'web.keyless_rescue': true,
  } as const),
);
