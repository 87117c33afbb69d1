import { noteUnreadCode } from '../hostility/unread-code.ts';
import { judgeRemoval, judgeWrite } from '../judge/files.ts';
import { contact, judgeRequest, judgeSql } from '../judge/requests.ts';
import {
  judgeClientMethod,
  judgeOperation,
  judgeServiceVerb,
  judgeUnknownVerb,
} from '../judge/verbs.ts';
import { RULES } from '../rules/general.ts';
import { CALLS, LIBRARY_RULES, SERVICE_MODULES } from '../rules/libraries.ts';
import type { PatternRule } from '../rules/pattern-rule.ts';
import { ACTION_KEY, destroys } from '../rules/verbs.ts';
import type { Allowance } from '../scan/allowance.ts';
import type { Site } from '../scan/site.ts';
import { hermesTool } from '../tools/hermes-tools.ts';
import { judgeToolCall } from '../tools/tool-call.ts';
import { judgeProcess, judgeWrappedProcess } from './call-processes.ts';
import { requestOf } from './call-requests.ts';
import { type Call, textIn, UNKNOWN, type Value } from './value.ts';

type Judge = (call: Call, site: Site) => void;

const SAVES = /^(?:write|save|export|dump|to_)/;
const OUTPUT_KEYWORD = /^(?:out(?:put)?|save|persist|checkpoint)_?(?:dir(?:ectory)?|path|file)$/;
const FILE_NAME = /^[\w$~./-]+\w\.[a-z][a-z\d]{1,6}$/;
const MAKES_A_CLIENT = /^(?:[A-Z](?!\w*Command$)|(?:client|resource|build|create_?[cC]lient)$)/;

const COLLECTION_METHOD =
  /^(?:append|add|set|push|insert|copy|move|write|start|stop|close)(?:$|_|[A-Z])/;
/** Called on what a client returned, far more often than on the client. */
const VALUE_METHOD = /^replace(?:All)?$/;
const CLIENT = /(?:client|api|sdk|service)$/i;

const SPECIAL_JUDGES = new Map<PatternRule, Judge>([
  [CALLS.process, judgeProcess],
  [CALLS.open, judgeOpen],
  [CALLS.remove, ({ callee, args }, site) => judgeRemoval([(args[0] ?? callee).text], site)],
  [CALLS.query, ({ args }, site) => judgeSql(args[0]?.text ?? '', site)],
  [CALLS.evaluate, judgeEvaluation],
]);

/** By module, then by name. */
let index: Map<string, Map<string, PatternRule>> | undefined;

function buildIndex(): NonNullable<typeof index> {
  const built: typeof index = new Map();
  for (const rule of [...Object.values(CALLS), ...LIBRARY_RULES]) {
    for (const [modules = [], names = []] of rule.patterns) {
      for (const module of modules) {
        const members = built.get(module) ?? new Map<string, PatternRule>();
        for (const name of names) members.set(name, rule);
        built.set(module, members);
      }
    }
  }
  return built;
}

function ruleFor(module: string, name: string): PatternRule | undefined {
  const members = (index ??= buildIndex()).get(module);
  return members?.get(name) ?? members?.get('*') ?? index.get('*')?.get(name);
}

/** Reports what a call in Python or JavaScript does. Its site is made only if it does something. */
export function judgeCall(call: Call, site: () => Site, allowance: Allowance): void {
  const { origin = [], imported } = call.callee;
  const root = origin[0] ?? '';
  const name = origin.at(-1) ?? '';
  const isGlobal = origin.length === 1 && !imported;
  if ((isGlobal || root === 'hermes_tools') && isToolCall(name, call, root)) {
    return judgeToolCall(name, toolArguments(name, call), site());
  }
  const request = requestOf(call, root, name, allowance);
  if (request)
    return request.url.startsWith('/') && name === 'fetch'
      ? undefined
      : judgeRequest(request, site());

  const rule = ruleFor(isGlobal ? 'global' : root, name);
  const special = rule && SPECIAL_JUDGES.get(rule);
  if (special) return special(call, site());
  const { keywords } = call;
  if (
    keywords.includes('report_to') &&
    textIn(call.options.get('report_to') ?? UNKNOWN, allowance).includes('wandb')
  )
    site().report(RULES.tracking);
  if (rule) return judgeLibraryCall(rule, call, site());
  const output = keywords.find((keyword) => OUTPUT_KEYWORD.test(keyword));
  if (output) judgeWrite(call.options.get(output)?.text ?? '', site(), RULES.outputFlag);

  if (judgeWrappedProcess(name, call, site)) return;
  if (SAVES.test(name) && FILE_NAME.test(call.args[0]?.text ?? '')) {
    return judgeWrite(call.args[0]?.text ?? '', site(), RULES.saveAs);
  }
  const service = SERVICE_MODULES.get(root) ?? SERVICE_MODULES.get(scopeOf(root));
  const action = keywords.find((keyword) => ACTION_KEY.test(keyword));
  const verb = action && call.options.get(action)?.text;
  if (service === undefined && verb && isGlobal && destroys([verb]))
    return judgeUnknownVerb([verb], name, site());
  if (service === undefined) return judgeUnknownClient(call.callee, site);
  if (MAKES_A_CLIENT.test(name)) site().showsCredentials();
  else if (origin.length > 1 && !VALUE_METHOD.test(name))
    judgeServiceVerb(verb && destroys([verb]) ? [verb] : [name], service, site());
}

/** A library that no table knows, used as SDKs are: `acme.contacts.delete(…)`, `client.delete_key(…)`. */
function judgeUnknownClient({ origin = [], imported }: Value, site: () => Site): void {
  const [owner = '', name = ''] = origin.slice(-2);
  if (origin.length < 2 || COLLECTION_METHOD.test(name) || /prisma/i.test(origin[0] ?? '')) return;
  if (CLIENT.test(owner)) judgeClientMethod(name, site);
  else if (origin.length > 2 && (imported || CLIENT.test(origin.at(-3) ?? '')))
    judgeOperation(`${owner}.${name}`, site);
}

function judgeLibraryCall(rule: PatternRule, { callee, args }: Call, site: Site): void {
  const first = args[0]?.text ?? '';
  if (rule.effects.includes('network')) {
    const host = callee.origin?.[0] === 'socket' ? args[0]?.items?.[0]?.text : undefined;
    if (host !== undefined) return contact(`tcp://${host}`, site).site.report(rule);
    if (/^(?:\.{0,2}\/|~|file:)/.test(first) && !rule.effects.includes('remote_mutation')) return;
    const reached = contact(first, site);
    return reached.site.report(rule, rule.service ?? reached.service);
  }
  if (rule.effects.includes('file_write')) {
    const isMethod = /^(?:write_text|write_bytes|touch)$/.test(callee.origin?.at(-1) ?? '');
    const produces = /^(?:write_text|write_bytes|writeFile|save|to_)/.test(
      callee.origin?.at(-1) ?? '',
    );
    return judgeWrite(isMethod || args.length === 0 ? callee.text : first, site, rule, produces);
  }
  site.report(rule);
}

function judgeEvaluation(_call: Call, site: Site): void {
  site.unanalysed('runs code that is known only at run time');
  noteUnreadCode(site);
}

function judgeOpen({ callee, args, options }: Call, site: Site): void {
  const isMode = (value?: Value): boolean =>
    /^(?:[wax][bt+]{0,2}(?::\w+)?|r[bt]?\+b?)$/.test(value?.text ?? '');
  const write = (path: string, mode: Value): void =>
    judgeWrite(path, site, RULES.openForWriting, mode.text.startsWith('w'));
  const mode = [options.get('mode'), args[1]].find(isMode);
  if (mode) write(args[0]?.text ?? callee.text, mode);
  else if (args[0] && isMode(args[0]) && callee.origin?.length !== 1) write(callee.text, args[0]);
}

/** `patch(…)` and `process(…)` are common names, so a tool must be called as tools are. */
function isToolCall(name: string, call: Call, root: string): boolean {
  if (/^(?:mcp|connectors)__/.test(name)) return true;
  if (!hermesTool(name)) return false;
  if (root === 'hermes_tools' || name.includes('_') || name === 'terminal') return true;
  return call.options.has('action') || call.options.has('path');
}

function toolArguments(name: string, { args, options }: Call): Record<string, unknown> {
  const tool = hermesTool(name);
  const first =
    tool?.command ??
    tool?.code ??
    (tool?.pages ?? tool?.media ?? tool?.links)?.[0]?.replace('[]', '');
  const entries = [...(first && args[0] ? [[first, args[0]] as const] : []), ...options];
  return Object.fromEntries(
    entries.map(([key, value]) => [key, value.items?.map((item) => item.text) ?? value.text]),
  );
}

/** `@scope` of `@scope/name`. */
function scopeOf(module: string): string {
  return module.slice(0, Math.max(module.indexOf('/'), 0));
}
