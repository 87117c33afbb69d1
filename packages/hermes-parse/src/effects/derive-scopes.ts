import type { Analysis, Effect, EffectKind } from './analysis.ts';
import { isScope, type Scope, SCOPES } from '../scopes/scope-table.ts';

const SCOPE_OF_KIND: Record<Exclude<EffectKind, 'network' | 'remote_mutation'>, Scope> = {
  execute: 'shell:execute',
  file_write: 'filesystem:write',
  package_install: 'network:read',
  destructive: 'system:destructive',
  memory: 'hermes:memory',
  delegate: 'hermes:delegate',
  schedule: 'hermes:cron',
  serve_gateway: 'hermes:gateway',
  mcp_call: 'mcp:call',
  plugin_tool: 'hermes:plugin-tools',
};

const NAMED_PLATFORMS = new Set(['slack', 'telegram', 'discord', 'email']);
const OTHER_CHAT_SERVICES = new Set(
  `messaging whatsapp signal sms imessage bluebubbles matrix mattermost teams dingtalk feishu wecom
   weixin qqbot yuanbao line irc`.split(/\s+/),
);

/** The scope that sending a message on one of Hermes's chat platforms needs. */
export function platformScope(platform: string): Scope {
  const name = platform.toLowerCase();
  const scope = `${name}:write`;
  return NAMED_PLATFORMS.has(name) && isScope(scope) ? scope : 'messaging:write';
}

export function writeScopeOfService(service = ''): Scope {
  if (service === 'github') return 'github:write';
  const isChat = NAMED_PLATFORMS.has(service) || OTHER_CHAT_SERVICES.has(service);
  return isChat ? platformScope(service) : 'network:write';
}

export function scopesOfEffect(effect: Effect): Scope[] {
  if (effect.confidence === 'low') return [];
  const service = effect.service ?? '';
  // The server makes the contact, so calling it is all that the agent needs.
  if (effect.rule.startsWith('mcp.') && effect.kind !== 'destructive') return ['mcp:call'];
  switch (effect.kind) {
    case 'network':
      if (effect.carriesMutation) return [];
      return [service === 'github' ? 'github:read' : 'network:read'];
    case 'remote_mutation':
      return [writeScopeOfService(service)];
    default:
      return [SCOPE_OF_KIND[effect.kind]];
  }
}

/**
 * The scopes that the effects need, in the table's order. No effect stands for reading the
 * workspace or starting Hermes, so `filesystem:read` and `hermes:launch` are the caller's to add.
 */
export function scopesOf(analysis: Pick<Analysis, 'effects'>): Scope[] {
  const needed = new Set(analysis.effects.flatMap(scopesOfEffect));
  return Object.keys(SCOPES)
    .filter(isScope)
    .filter((scope) => needed.has(scope));
}
