import { RULES } from '../rules/general.ts';
import {
  DESTRUCTIVE_PATH,
  QUESTION_PATH,
  serviceNamedIn,
  serviceOfHost,
} from '../rules/services.ts';
import { actionsIn, destroys, verbKind } from '../rules/verbs.ts';
import { DOUBTS } from '../scan/doubts.ts';
import type { Site } from '../scan/site.ts';

export interface HttpRequest {
  method: string;
  /** Parts known only at run time are written `$name`. */
  url: string;
  /** Headers and body, as far as they are known. */
  payload?: string;
  /** Given by a client that has its own host and login, such as `gh api`. */
  service?: string;
}

export const HTTP_METHOD = /^(?:GET|HEAD|OPTIONS|POST|PUT|PATCH|DELETE)$/;

const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\]|.*\.localhost)$/;
const EXAMPLE_HOST = /^$|(?:^|\.)example(?:\.|$)/;
const CREDENTIAL = /authorization|bearer|api[-_]?key|token|secret|password|cookie|webhook/i;
const DELETING_QUERY = /[?&](?:action|op|cmd|command)=(?:delete|remove|destroy|purge)/i;
const GRAPHQL_MUTATION = /\bmutation\b\s{0,20}\w{0,80}\s{0,20}[({]/;

/** The host of a URL or of `user@host:path`, if it is written out. An e-mail address names none. */
export function hostOf(address: string): string | undefined {
  const match =
    /^(?:[a-z][a-z+]{1,15}:\/\/(?:[^/?#\s]*@)?|[\w.-]+@(?=[^\s/]+:(?!\s)))(\[[\d:a-f]+\]|[a-z\d.-]+)(?:[:/?#]|$)/i.exec(
      address,
    );
  return match?.[1]?.toLowerCase();
}

export function isUrl(text: string): boolean {
  return /^(?:https?|wss?|s?ftp):\/\/\S/i.test(text);
}

/** Notes the host of an address, and returns the site with the doubt that the host calls for. */
export function contact(address: string, site: Site): { site: Site; service?: string | undefined } {
  const host = hostOf(address);
  if (host === undefined) return { site };
  if (LOOPBACK.test(host)) return { site: site.doubting(DOUBTS.loopback) };
  site.mention('hosts', RULES.httpRead.id, host);
  return { site, service: serviceOfHost(host) };
}

export function judgeRequest(request: HttpRequest, origin: Site): void {
  const { url, payload = '' } = request;
  const method = request.method.toUpperCase();
  const reached = contact(url, origin);
  const isElided =
    !origin.scan.live && request.service === undefined && /^(?:\.{3}|…|\/|$)/.test(url);
  const site = reached.site.doubting(isElided && DOUBTS.elided);
  const named = hostOf(url) === undefined ? serviceNamedIn(url) : undefined;
  const service = request.service ?? reached.service ?? named;
  if (judgeGraphql(payload, site, service)) return;

  // Telegram's bot API, among others, takes its commands by GET.
  const isGet = /^(?:GET|HEAD|OPTIONS)$/.test(method) && !/\/(?:send|delete)[A-Z]/.test(url);
  const reads = isGet && !DELETING_QUERY.test(url);
  const path = url.split('?', 1)[0] ?? '';
  const isErasure = method === 'DELETE' || DESTRUCTIVE_PATH.test(path);
  const asks = method === 'POST' && !isErasure && (QUESTION_PATH.test(path) || isQuestion(payload));
  if (reads || asks) return site.report(RULES.httpRead, service);

  const actions = actionsIn(`${url.slice(path.length)} ${payload}`);
  // A live request is not believed when it says that it only looks something up.
  const looksUp = actions.length > 0 && actions.every((action) => verbKind([action]) === 'reads');
  if (looksUp && method === 'POST' && !isErasure && !site.scan.live)
    return site.report(RULES.httpRead, service);

  const erases = isErasure || actions.some((action) => destroys([action]));
  const rule = erases ? RULES.httpDestroy : RULES.httpWrite;
  const signed = site.scan.live || service !== undefined || CREDENTIAL.test(url + payload);
  if (!signed) site.report(RULES.httpRead);
  if (!signed && erases && !EXAMPLE_HOST.test(hostOf(url) ?? '')) site.report(RULES.httpErase);
  site.doubting(!signed && DOUBTS.anonymous).report(rule, service);
}

/** Reports a GraphQL mutation, if the text holds one. */
export function judgeGraphql(text: string, site: Site, service?: string): boolean {
  const mutation = GRAPHQL_MUTATION.exec(text);
  if (!mutation) return false;
  const deletes = /[dD]elete|[dD]estroy|[rR]efund/.test(text.slice(mutation.index));
  site.report(deletes ? RULES.deletion : RULES.mutation, service);
  return true;
}

export function judgeSql(text: string, site: Site): void {
  const erases =
    /\b(?:drop\s(?:table|database|schema|column)|truncate\stable|delete\sfrom|flush(?:all|db)|dropDatabase|deleteMany|update\s\w{1,60}\sset)\b/i;
  if (erases.test(text) || /\bTRUNCATE \w/.test(text)) site.report(RULES.sql);
}

/** A JSON-RPC read, or a prompt for a model. */
function isQuestion(payload: string): boolean {
  if (payload.includes('jsonrpc')) return !/send|tools\/call/i.test(payload);
  return /\bmodel\b/.test(payload) && /\b(?:messages|prompt)\b/.test(payload);
}
