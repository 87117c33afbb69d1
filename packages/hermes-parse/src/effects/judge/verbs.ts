import { RULES } from '../rules/general.ts';
import {
  BROWSER_MCP_SERVER,
  HOSTED_SERVICES,
  INFRASTRUCTURE,
  LOCAL_MCP_SERVER,
  serviceNamedIn,
} from '../rules/services.ts';
import { ALTERING_VERBS, LOCAL_VERBS, RECORD_NOUNS, verbKind, wordsIn } from '../rules/verbs.ts';
import { DOUBTS } from '../scan/doubts.ts';
import type { Site } from '../scan/site.ts';

/** `new_users` and `post_id` are values, and `PushEvent` or `DeleteError` a type. */
const NOT_AN_OPERATION =
  /^[nN]ew|^[A-Z]\w+(?:Event|Error)$|_(?:id|url|key|token|limit|count|ID|URL|KEY|TOKEN|SECRET)$|\.new[A-Z]|^(?:router|app)\.|post_?process/;

/** A client of a remote service always contacts it; its verb says what happens there. */
export function judgeServiceVerb(names: readonly string[], service: string, site: Site): void {
  site.showsCredentials('talk-of-keys');
  switch (verbKind(names)) {
    case 'deletes':
    case 'goesLive':
      return site.report(RULES.serviceDestroy, service);
    case 'changes': {
      const alters =
        INFRASTRUCTURE.has(service) && wordsIn(names).some((word) => ALTERING_VERBS.has(word));
      return site.report(alters ? RULES.serviceAlter : RULES.serviceChange, service);
    }
    case 'saves':
      return site.report(RULES.serviceSave, service);
    case 'signsIn':
      site.requires(RULES.serviceRead.id, { kind: 'login', name: service });
      return site.report(RULES.serviceRead, service);
    default:
      return site.report(RULES.serviceRead, service);
  }
}

/** Nothing is known of this program or tool but the words that it is called with. */
export function judgeUnknownVerb(names: readonly string[], owner: string, origin: Site): void {
  const site = origin.doubting(DOUBTS.verb);
  const kind = verbKind(names, LOCAL_VERBS);
  if (kind === 'signsIn') {
    site.requires(RULES.signIn.id, { kind: 'login', name: owner });
    if (!site.scan.live) site.report(RULES.signIn);
  }
  if (kind === 'saves' && !site.scan.findings.scripts.has(owner)) site.report(RULES.verbSave);
  if (kind === 'deletes' || kind === 'goesLive') site.report(RULES.verbDestroy);
  if (kind === 'changes' || kind === 'deletes' || kind === 'goesLive') {
    const service = serviceNamedIn([owner, ...names].join(' '));
    site.doubting(service === undefined && DOUBTS.anonymous).report(RULES.verbChange, service);
  }
}

/** An MCP server is mostly a hosted service, and holds its own login. */
export function judgeMcpName(server: string, tool: readonly string[], origin: Site): void {
  if (LOCAL_MCP_SERVER.test(server) || tool.join('') === '') return;
  const site = origin.doubting(DOUBTS.verb);
  const kind = verbKind(tool);
  if (kind === 'deletes' || kind === 'goesLive') site.report(RULES.mcpDestroy);
  else if (kind === 'changes' && !BROWSER_MCP_SERVER.test(server)) site.report(RULES.mcpChange);
  else site.report(RULES.mcpRead);
}

/** An operation that is named as APIs name them: `delete_contact`, `CreateOrder`, `SLACK_SEND_MESSAGE`. */
export function judgeOperation(name: string, site: () => Site): void {
  const kind = verbKind([name]);
  if (kind === undefined || kind === 'signsIn' || NOT_AN_OPERATION.test(name)) return;
  const parts = wordsIn([name]);
  const isHosted = parts.length > 2 && HOSTED_SERVICES.has(parts[0] ?? '');
  if (isHosted) site().showsCredentials();
  if (kind === 'reads' || kind === 'saves') {
    if (isHosted) site().report(RULES.operationRead, serviceNamedIn(name));
  } else if (isHosted || parts.some((word) => RECORD_NOUNS.has(word.replace(/s$/, '')))) {
    const known = kind === 'changes' ? RULES.operationChange : RULES.operationDestroy;
    site().report(known, serviceNamedIn(name));
  }
}

/** A method of something that is called a client. Its name must say what it acts on. */
export function judgeClientMethod(name: string, site: () => Site): void {
  const [verb = '', object] = wordsIn([name]).filter((word) => word !== 'begin');
  if (object === undefined || object === 'async') return;
  if (/^(?:delete|purge|destroy|terminate)$/.test(verb)) site().report(RULES.operationDestroy);
  else if (/^(?:send|upload|publish|update|upsert)$/.test(verb))
    site().report(RULES.operationChange);
  else judgeOperation(name, site);
}
