import { SCOPES } from '../../scopes/scope-table.ts';
import { words } from '../../words.ts';

/** Hosts by the service that they belong to, subdomains included. */
const SERVICE_HOSTS: Readonly<Record<string, readonly string[] | undefined>> = {
  github: SCOPES['github:write'].hosts,
  slack: SCOPES['slack:write'].hosts,
  telegram: SCOPES['telegram:write'].hosts,
  discord: SCOPES['discord:write'].hosts,
  email: SCOPES['email:write'].hosts,
  sms: ['api.twilio.com'],
  feishu: ['open.feishu.cn', 'open.larksuite.com'],
  dingtalk: ['oapi.dingtalk.com'],
  wecom: ['qyapi.weixin.qq.com'],
  gitlab: ['gitlab.com'],
  notion: ['api.notion.com'],
  linear: ['api.linear.app'],
  atlassian: ['atlassian.net', 'api.trello.com'],
  airtable: ['api.airtable.com'],
  stripe: ['api.stripe.com'],
  x: ['api.x.com', 'api.twitter.com'],
  cloudflare: ['api.cloudflare.com'],
};

export function serviceOfHost(host: string): string | undefined {
  return Object.keys(SERVICE_HOSTS).find((service) =>
    SERVICE_HOSTS[service]?.some((known) => host === known || host.endsWith(`.${known}`)),
  );
}

/** The chat platform, mail or GitHub, where some words name it. */
export function serviceNamedIn(text: string): string | undefined {
  const name =
    /(?<![a-z])(?:github|slack|telegram|discord|whatsapp|imessage|sms|feishu|[eg]-?mail)/i
      .exec(text)?.[0]
      .toLowerCase();
  return name?.endsWith('mail') ? 'email' : name;
}

/** Services that run other people's systems, where changing a thing changes a live system. */
export const INFRASTRUCTURE = words('aws gcp azure cloud kubernetes cloudflare hosting database');

/** Hosted services, as the names of their tools begin: `jira_create_issue`. */
export const HOSTED_SERVICES =
  words(`github gitlab bitbucket jira confluence linear notion trello asana
  clickup monday todoist airtable salesforce hubspot pipedrive zendesk freshdesk intercom shopify stripe
  paypal quickbooks xero mailchimp sendgrid twilio slack discord telegram whatsapp teams zoom feishu lark
  gmail outlook googlecalendar googledrive googledocs googlesheets onedrive dropbox twitter linkedin reddit
  instagram youtube figma canva miro sentry datadog pagerduty vercel supabase wordpress webflow calendly`);

/** MCP servers that work on this machine, and those that drive a browser. */
export const LOCAL_MCP_SERVER =
  /filesystem|memory|thinking|xcode|simulator|sqlite|serena|obsidian|blender|unity|unreal|godot|^(?:ide|git|time|fs)$/i;
export const BROWSER_MCP_SERVER = /playwright|puppeteer|chrome|browser/i;

/** A POST to such a path asks a question: a search, a model's answer, a token. */
export const QUESTION_PATH =
  /search|query|recommend|graphql|sparql|completions|embeddings|rerank|generat|predict|inference|transcri|translat|speech|scrape|crawl|extract|analy[sz]e|lookup|enrich|\/fetch|\/answer|\/ask\b|\/ocr|\/tts|\/parse|\/convert|\/verify|\/validate|\/filter|\/match\b|\/count|\/quote|\/reports?\b|runReport|oauth|[/_]token\b|rpc|\/(?:info|list|responses|chat|login)\b(?!\.)|\.(?:list|info|history)\b|\/get[A-Z]|api\.anthropic\.com|api\.openai\.com|openrouter\.ai/;

/** A request to such a path removes something, merges or moves money, whatever its method. */
export const DESTRUCTIVE_PATH =
  /[/._](?:delete|batchDelete|remove|purge|destroy|terminate|trash|merges?|charges|refunds|payouts|transfers|payment_intents|withdraw|swap|deploys?|redeploy|rollback|restart|reboot|dns_records)(?![a-z]|_request)/;

/** Addresses that name an XML vocabulary or a licence, and are never fetched. */
export const NAMESPACE_HOST = /^(?:schemas?\.|ns\.)|(?:^|\.)(?:w3|purl|apache|openoffice)\.org$/;
