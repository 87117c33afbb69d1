import { dirname, join } from 'node:path';
import type { GuardedReader } from '../files/guarded-reader.ts';
import type { HermesConfig } from '../home/config.ts';
import { LIMITS } from '../limits.ts';
import { readYamlFile } from '../syntax/yaml/yaml-file.ts';
import { quickCommands, shellHooks } from './commands.ts';
import { mcpServers } from './mcp-servers.ts';
import { modelProviders } from './model-providers.ts';
import { platforms } from './platforms.ts';
import { approvals, delegation, memory, terminal } from './safeguards.ts';
import type { Setting, SettingDraft } from './setting.ts';

/** What one profile's files set up. */
export function readSettings(
  reader: GuardedReader,
  { file, document }: HermesConfig,
  profile: string,
): Setting[] {
  const from = (path: string, drafts: readonly SettingDraft[]): Setting[] =>
    drafts.map((draft) => ({ ...draft, profile, file: reader.relative(path) }));
  // JSON is YAML too, and read so it has line numbers.
  const gateway = join(dirname(file), 'gateway.json');
  const allowlist = readYamlFile(reader, join(dirname(file), 'shell-hooks-allowlist.json'));
  const settings = [
    ...from(file, [...modelProviders(document), memory(document), ...platforms(document)]),
    ...from(gateway, platforms(readYamlFile(reader, gateway))),
    ...from(file, [
      ...mcpServers(document),
      ...shellHooks(document, allowlist),
      ...quickCommands(document),
      terminal(document),
      delegation(document),
      approvals(document),
    ]),
  ];
  if (settings.length > LIMITS.settings) {
    reader.report(file, {
      code: 'too_many_settings',
      severity: 'error',
      message: `It sets up ${settings.length} things, and only the first ${LIMITS.settings} are listed. Remove those not in use.`,
    });
  }
  return settings.slice(0, LIMITS.settings);
}
