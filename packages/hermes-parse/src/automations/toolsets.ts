import type { HermesRelease } from '../home/releases.ts';
import { hermesTool } from '../effects/tools/hermes-tools.ts';
import { toolsOfToolset } from '../effects/tools/toolsets.ts';
import type { HermesConfig } from '../home/config.ts';
import { yamlField, yamlText, yamlTexts } from '../syntax/yaml/node.ts';
import { isTruthy } from '../syntax/yaml/python-values.ts';

/** The tools that a run is handed. */
export interface Equipment {
  toolsets: string[];
  mcpServers: string[];
}

/** As `platform_toolsets` names it. */
export type Platform = 'cron' | 'webhook' | 'cli';

const NEVER_IN_CRON = ['messaging', 'clarify'];
/** Part of the default set, but off until configured. */
const OFF_BY_DEFAULT = ['homeassistant'];
const NO_MCP = 'no_mcp';

/** An automation's own toolsets or else its platform's, less those that are turned off. */
export function equipmentOf(
  platform: Platform,
  own: readonly string[],
  config: HermesConfig | undefined,
  { has }: HermesRelease,
): Equipment {
  const setting = (...keys: string[]) => yamlField(config?.document, ...keys);
  const configured = setting('platform_toolsets', platform);
  const fallback = configured?.kind === 'list' ? yamlTexts(configured) : [`hermes-${platform}`];
  const listed = own.length > 0 ? own : fallback;

  const servers = setting('mcp_servers');
  const enabled = [...(servers?.kind === 'map' ? servers.entries : [])]
    .filter(
      ([, server]) => !/^(false|no|off|0)$/i.test(yamlText(yamlField(server, 'enabled')) ?? ''),
    )
    .map(([name]) => name);
  const named = enabled.filter((name) => listed.includes(name));
  const maySchedule = has.agentScheduling && isTruthy(setting('cron', 'allow_agent_scheduling'));
  const off = [
    ...(platform === 'cron' && !maySchedule ? ['cronjob'] : []),
    ...(platform === 'cron' ? NEVER_IN_CRON : []),
    // The board's tools appear only in a profile that lists them.
    ...(yamlTexts(setting('toolsets')).includes('kanban') ? [] : ['kanban']),
    ...(config?.disabledToolsets ?? []),
    ...(own.length > 0 ? [] : OFF_BY_DEFAULT.filter((name) => !listed.includes(name))),
  ];
  const toolsets = listed
    .filter((name) => name !== NO_MCP && !named.includes(name))
    .flatMap(partsOf);
  const mcpServers = listed.includes(NO_MCP) ? [] : named.length > 0 ? named : enabled;
  const isOn = (name: string): boolean => !off.includes(name);
  return {
    toolsets: [...new Set(toolsets)].filter(isOn).sort(),
    mcpServers: mcpServers.filter(isOn).sort(),
  };
}

/** A platform's set is split into its toolsets, so that single ones can be turned off. */
function partsOf(toolset: string): string[] {
  if (!/^(hermes-|all$|\*$)/.test(toolset)) return [toolset];
  return (toolsOfToolset(toolset) ?? []).flatMap((tool) => hermesTool(tool)?.toolset ?? []);
}
