export interface ScopeDefinition {
  /** Completes "lets the agent …". */
  description: string;
  /** Trust is not enough: each command must confirm it. */
  confirmed: boolean;
  /** As an Ouroboros manifest rates it. */
  risk: 'read_only' | 'write' | 'destructive';
  /** The hosts that a service's scope brings, with their subdomains. */
  hosts?: readonly string[];
  /** The variables that a service's scope passes to commands. */
  credentials?: readonly string[];
}

const GITHUB = {
  hosts: ['github.com', 'githubusercontent.com', 'ghcr.io'],
  credentials: ['GH_TOKEN', 'GITHUB_TOKEN'],
};

const TABLE = {
  'filesystem:read': {
    description: "read the workspace, its skills, and Hermes's caches",
    confirmed: false,
    risk: 'read_only',
  },
  'hermes:launch': {
    description: 'start, and call its configured model provider',
    confirmed: false,
    risk: 'write',
  },
  'filesystem:write': { description: 'write in the workspace', confirmed: false, risk: 'write' },
  'shell:execute': {
    description: 'use the terminal and run code',
    confirmed: false,
    risk: 'write',
  },
  'network:read': {
    description: 'search, fetch, browse and install packages',
    confirmed: false,
    risk: 'read_only',
  },
  'github:read': {
    description: 'read from GitHub',
    confirmed: false,
    risk: 'read_only',
    ...GITHUB,
  },
  'hermes:memory': {
    description: 'change its memory and its skills',
    confirmed: false,
    risk: 'write',
  },
  'hermes:delegate': {
    description: 'start subagents, which get the same grant',
    confirmed: false,
    risk: 'write',
  },
  'github:write': {
    description: 'change things on GitHub',
    confirmed: true,
    risk: 'destructive',
    ...GITHUB,
  },
  'slack:write': {
    description: 'post and change things on Slack',
    confirmed: true,
    risk: 'destructive',
    hosts: ['slack.com'],
    credentials: ['SLACK_BOT_TOKEN', 'SLACK_APP_TOKEN', 'SLACK_WEBHOOK_URL'],
  },
  'telegram:write': {
    description: 'send Telegram messages',
    confirmed: true,
    risk: 'destructive',
    hosts: ['api.telegram.org'],
    credentials: ['TELEGRAM_BOT_TOKEN'],
  },
  'discord:write': {
    description: 'post and change things on Discord',
    confirmed: true,
    risk: 'destructive',
    hosts: ['discord.com', 'discordapp.com'],
    credentials: ['DISCORD_BOT_TOKEN', 'DISCORD_WEBHOOK_URL'],
  },
  'email:write': {
    description: 'send email and change mailboxes',
    confirmed: true,
    risk: 'destructive',
    hosts: [
      'gmail.googleapis.com',
      'smtp.gmail.com',
      'api.sendgrid.com',
      'api.mailgun.net',
      'api.resend.com',
      'api.postmarkapp.com',
    ],
    credentials: ['EMAIL_PASSWORD'],
  },
  'messaging:write': {
    description: 'send messages on other chat platforms',
    confirmed: true,
    risk: 'destructive',
  },
  'network:write': {
    description: 'change things on any other service',
    confirmed: true,
    risk: 'destructive',
  },
  'mcp:call': { description: 'call MCP tools', confirmed: true, risk: 'destructive' },
  'hermes:plugin-tools': {
    description: 'call tools that plugins add to Hermes',
    confirmed: true,
    risk: 'destructive',
  },
  'hermes:cron': { description: 'schedule work', confirmed: true, risk: 'destructive' },
  'hermes:gateway': { description: 'serve chat platforms', confirmed: true, risk: 'destructive' },
  'system:destructive': {
    description: 'delete or overwrite data that it did not make, or change a live system',
    confirmed: true,
    risk: 'destructive',
  },
} satisfies Record<string, ScopeDefinition>;

export type Scope = keyof typeof TABLE;

/** Every scope there is, in the order that reports list them. No scope implies another. */
export const SCOPES: Readonly<Record<Scope, ScopeDefinition>> = TABLE;

export function isScope(name: string): name is Scope {
  return Object.hasOwn(SCOPES, name);
}
