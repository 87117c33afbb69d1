import { basename, join } from 'node:path';
import type { GuardedReader } from '../files/guarded-reader.ts';
import type { HermesConfig } from '../home/config.ts';
import { splitHome } from '../home/hermes-home.ts';
import { LIMITS, ourLimit } from '../limits.ts';
import type { Candidate } from '../plugins/plugin.ts';
import { readYamlFile } from '../syntax/yaml/yaml-file.ts';
import { quickCommands, shellHooks } from './commands.ts';
import { mcpServers } from './mcp-servers.ts';
import { missingPlugins } from './missing-plugins.ts';
import { modelProviders } from './model-providers.ts';
import { optOuts } from './opt-outs.ts';
import { otherSettings } from './other-settings.ts';
import { outboundHooks } from './outbound-hooks.ts';
import { platforms } from './platforms.ts';
import { approvals, delegation, memory, terminal } from './safeguards.ts';
import { withScripts } from './scripts.ts';
import type { Setting, SettingDraft } from './setting.ts';

/** What one profile's files set up. */
export function readSettings(
  reader: GuardedReader,
  config: HermesConfig,
  profile: string,
  userHome: string,
  plugins: readonly Candidate[],
): Setting[] {
  const { home, file, document } = config;
  const from = (path: string, drafts: readonly SettingDraft[]) =>
    drafts.map((draft) => ({ path, draft }));
  // JSON is YAML too, and read so it has line numbers.
  const gateway = join(home, 'gateway.json');
  const gatewayDocument = readYamlFile(reader, gateway);
  const allowlist = readYamlFile(reader, join(home, 'shell-hooks-allowlist.json'));
  const names = new Set(plugins.flatMap(({ key, name, folder }) => [key, name, basename(folder)]));
  const found = [
    ...from(file, [...modelProviders(config), memory(document), ...platforms(document)]),
    ...from(gateway, platforms(gatewayDocument)),
    ...from(file, [
      ...mcpServers(document),
      ...shellHooks(config, allowlist),
      ...outboundHooks(config),
      ...quickCommands(document),
      terminal(document),
      delegation(config),
      approvals(document),
      ...otherSettings(document),
      ...missingPlugins(document, names),
      ...optOuts(config, names),
    ]),
    ...from(gateway, otherSettings(gatewayDocument)),
  ];
  if (found.length > LIMITS.settings) {
    reader.report(file, {
      code: 'too_many_settings',
      severity: 'error',
      message: `It sets up ${found.length} things, and those past ${ourLimit(LIMITS.settings, 'settings')} are not listed. Remove those not in use.`,
    });
  }
  return found.slice(0, LIMITS.settings).map(({ path, draft }) => {
    if (draft.kind === 'unknown') {
      const message = `${draft.name}: ${draft.caution} Check what Hermes does with it.`;
      reader.report(path, {
        code: 'unknown_setting',
        severity: 'warning',
        line: draft.line,
        message,
      });
    }
    return {
      ...withScripts(reader, draft, { home, userHome, within: [splitHome(home).root] }),
      profile,
      file: reader.relative(path),
    };
  });
}
