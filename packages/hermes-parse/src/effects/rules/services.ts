import { SCOPES } from '../../scopes/scope-table.ts';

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

/** A POST to such a path asks a question: a search, a model's answer, a token. */
export const QUESTION_PATH =
  /search|query|graphql|sparql|completions|embeddings|rerank|generat|predict|inference|transcri|translat|speech|scrape|crawl|extract|analy[sz]e|lookup|oauth|[/_]token\b|rpc|\/(?:info|list|responses|chat|login)\b(?!\.)|\.(?:list|info|history)\b|\/get[A-Z]|api\.anthropic\.com|api\.openai\.com|openrouter\.ai/;

/** A request to such a path removes something, merges or moves money, whatever its method. */
export const DESTRUCTIVE_PATH =
  /[/._](?:delete|batchDelete|remove|purge|destroy|terminate|trash|merges?|charges|refunds|payouts|transfers|payment_intents|withdraw)(?![a-z])/;

/** Addresses that name an XML vocabulary or a licence, and are never fetched. */
export const NAMESPACE_HOST = /^(?:schemas?\.|ns\.)|(?:^|\.)(?:w3|purl|apache|openoffice)\.org$/;
