import { writeTree } from '../scratch.ts';
import { HERMES_PIN } from './pins.ts';

export const MODEL_KEY = 'scripted-model-key-0123456789';

export type HermesSettings = Record<string, unknown>;

/**
 * Writes a Hermes home that talks to the model at `modelUrl` and to nothing else: catalogues,
 * update checks and lazy installs are off or already answered. `settings` adds to each section.
 */
export function writeHermesHome(
  home: string,
  modelUrl: string,
  settings: HermesSettings = {},
): void {
  const config: HermesSettings = {
    model: {
      provider: 'custom',
      default: 'mock-a',
      base_url: modelUrl,
      api_key: MODEL_KEY,
      context_length: 128_000,
    },
    agent: { api_max_retries: 1, auto_recovery_cycles: 0 },
    model_catalog: { enabled: false, excluded_providers: ['opencode-free'] },
    security: { tirith_enabled: false, allow_lazy_installs: false },
    lsp: { enabled: false },
    curator: { enabled: false },
    telemetry: { shared_metrics: { enabled: false, send: false, offer_version: 2 } },
  };
  for (const [section, value] of Object.entries(settings)) {
    config[section] = section in config ? Object.assign({}, config[section], value) : value;
  }
  const checked = { ts: Date.now() / 1000, behind: 0, rev: null, ver: HERMES_PIN };
  const catalogue = { 'mock/none': { context_length: 128_000, pricing: {} } };
  writeTree(home, {
    // JSON is YAML too.
    'config.yaml': JSON.stringify(config, null, 2),
    '.update_check': JSON.stringify(checked),
    'models_dev_cache.json': JSON.stringify({ mock: { models: {} } }),
    'cache/openrouter_model_metadata.json': JSON.stringify(catalogue),
  });
}
