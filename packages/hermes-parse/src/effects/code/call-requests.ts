import { HTTP_METHOD, type HttpRequest, isUrl } from '../judge/requests.ts';
import { BUILT_IN_FUNCTIONS, HTTP_MODULES } from '../rules/libraries.ts';
import type { Allowance } from '../scan/allowance.ts';
import { type Call, textIn } from './value.ts';

/** An HTTP method as a function's name: `post`, `_post`. */
const VERB = new RegExp(HTTP_METHOD.source.replace('^', '^_?'), 'i');
const BOT_METHOD = /^(?:(?:send|delete|edit)(?:Message|Photo|Document)|chat\.postMessage)/;
/** What a script calls the object that it sends requests with. */
const SENDER = /(?:client|(?<!fast)api|session|http|self|this)$/i;

/** The request that a call sends, through a known client or the script's own helper. */
export function requestOf(
  call: Call,
  root: string,
  name: string,
  allowance: Allowance,
): HttpRequest | undefined {
  const isVerb = VERB.test(name);
  const isClient =
    HTTP_MODULES.has(root) &&
    (isVerb || /^(?:request|Request|urlopen|stream|fetch)$/.test(name) || name === root);
  const { origin = [], imported } = call.callee;
  const mayBeHelper =
    /req|api|http|call|fetch/i.test(name) ||
    (origin.length === 1 && !imported && !BUILT_IN_FUNCTIONS.has(name));
  if (!isClient && !isVerb && !mayBeHelper) return undefined;

  const { args, options } = call;
  if (/api|call|request/i.test(name) && BOT_METHOD.test(args[0]?.text ?? ''))
    return { method: 'POST', url: `/${args[0]?.text}` };
  const leading = HTTP_METHOD.test(args[0]?.text ?? '') ? args[0]?.text : undefined;
  const url = (options.get('url') ?? args[leading ? 1 : 0])?.text ?? '';
  const named = leading ?? options.get('method')?.text.toUpperCase();
  const hasMethod = named !== undefined && HTTP_METHOD.test(named);
  // A helper of the script's own is known by what it is given: a method, or a URL.
  const sends = isVerb && name !== 'get' && SENDER.test(origin.at(-2) ?? '') && url.includes('/');
  const fetches = isUrl(url) && (isVerb || /req|api|http|call|fetch/i.test(name));
  if (!isClient && !hasMethod && !sends && !fetches) return undefined;
  const hasBody =
    root === 'urllib' && (options.has('data') || (name === 'Request' && args.length > 1));
  const method = hasMethod ? named : isVerb ? name.replace(/^_/, '') : hasBody ? 'POST' : 'GET';
  const payload = textIn({ text: '', items: args.slice(1), fields: options }, allowance, 3);
  return { method, url, payload };
}
