import type { HermesConfig } from '../home/config.ts';
import { isSecretName } from '../secrets/secret-name.ts';
import { yamlField, yamlItems, type YamlNode, yamlTexts } from '../syntax/yaml/node.ts';
import { settingDraftOf, entriesAt, type SettingDraft, switchAt, textAt } from './setting.ts';

// What every profile has, stated with Hermes's default where the file is silent.

export function memory(config: YamlNode | undefined): SettingDraft {
  const node = yamlField(config, 'memory');
  const provider = textAt(node, 'provider');
  const builtIn =
    (switchAt(node, 'memory_enabled') ?? true) || (switchAt(node, 'user_profile_enabled') ?? true);
  return settingDraftOf('memory', provider ?? 'built-in', node, {
    enabled: builtIn || provider !== undefined,
    details: provider ? { storage: 'unknown', built_in_too: builtIn } : { storage: 'local' },
  });
}

export function terminal(config: YamlNode | undefined): SettingDraft {
  const node = yamlField(config, 'terminal');
  const backend = textAt(node, 'backend') ?? 'local';
  const list = (key: string): string[] => yamlTexts(yamlField(node, key));
  const passed = [
    ...list('env_passthrough'),
    ...list('docker_forward_env'),
    ...entriesAt(node, 'docker_env').map(([name]) => name),
  ].map((entry) => entry.replace(/=.*/s, ''));
  const host = backend === 'ssh' ? textAt(node, 'ssh_host')?.replace(/.*@/, '') : undefined;
  return settingDraftOf('terminal', backend, node, {
    hosts: host ? [host] : [],
    credentials: passed.filter(isSecretName),
    details: {
      image: textAt(node, `${backend}_image`),
      volumes: backend === 'docker' ? list('docker_volumes') : undefined,
      variables: passed.filter((name) => !isSecretName(name)),
    },
    caution: backend === 'local' ? 'Commands run on this machine, as you.' : undefined,
  });
}

export function delegation({ document: config, release }: HermesConfig): SettingDraft {
  const node = yamlField(config, 'delegation');
  const number = (key: string): number | undefined => Number(textAt(node, key)) || undefined;
  const autoApprove = switchAt(node, 'subagent_auto_approve') ?? false;
  return settingDraftOf('delegation', 'subagents', node, {
    details: {
      model: textAt(node, 'model'),
      max_concurrent_children:
        number('max_concurrent_children') ?? (release.has.tenSubagents ? 10 : 3),
      max_spawn_depth: number('max_spawn_depth') ?? 1,
      auto_approve: autoApprove,
    },
    caution: autoApprove ? "Subagents' dangerous commands are approved unasked." : undefined,
  });
}

export function approvals(config: YamlNode | undefined): SettingDraft {
  const node = yamlField(config, 'approvals');
  const mode = approvalMode(yamlField(node, 'mode'));
  // Unquoted, `off` and `yes` are booleans to Hermes, and it then denies.
  const cron = yamlField(node, 'cron_mode');
  const cronApproves =
    cron?.kind === 'string' && /^(?:approve|off|allow|yes)$/i.test(cron.value.trim());
  const cronCaution = cronApproves ? "Cron jobs' dangerous commands run unasked." : undefined;
  return settingDraftOf('approvals', mode, node, {
    enabled: mode !== 'off',
    restsOn: yamlField(config, 'command_allowlist'),
    details: {
      cron_mode: cronApproves ? 'approve' : 'deny',
      allowlisted_commands: yamlItems(yamlField(config, 'command_allowlist')).length,
    },
    caution: mode === 'off' ? 'Dangerous commands run unasked.' : cronCaution,
  });
}

function approvalMode(node: YamlNode | undefined): string {
  if (!node) return 'smart';
  if (node.kind === 'boolean' && !node.value) return 'off';
  return /^(?:smart|off)$/.exec(textAt(node)?.toLowerCase() ?? '')?.[0] ?? 'manual';
}
