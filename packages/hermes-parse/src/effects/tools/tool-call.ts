import { judgeRemoval } from '../judge/files.ts';
import { contact, isUrl } from '../judge/requests.ts';
import { judgeMcpName } from '../judge/verbs.ts';
import { rule } from '../rule.ts';
import { RULES } from '../rules/general.ts';
import type { Site } from '../scan/site.ts';
import { strip } from './python-text.ts';
import { type CallReading, readToolCall } from './read-call.ts';

type Arguments = Readonly<Record<string, unknown>>;

/** Targets that send nothing to anyone new. */
const UNDELIVERED = /^(?:local|origin|)$/;
const MAIL_APPS = /^(?:gmail|outlook)$/;
const DESTROYING_NAME = /delete|destroy|remove|trash|purge/i;

/** Reports what a call of one of Hermes's tools does, with the code that it carries. */
export function judgeToolCall(name: string, args: Arguments, site: Site): void {
  judgeReading(readToolCall(name, args), site);
}

export function judgeReading(call: CallReading, site: Site): void {
  const { name, tool, effects, recipient } = call;
  if (!tool) return judgeForeignTool(name, site);
  const id = `tool.${name}`;
  site.mention('hermesTools', id, name);
  site.report(rule(id, `Calls ${name}`, effects), recipient ? platformOf(recipient) : tool.service);

  for (const url of call.urls.filter(isUrl)) {
    contact(url, site);
    if (!tool.effects.includes('network')) site.report(RULES.toolUrl);
  }
  if (!effects.includes('file_write') && call.writes.length > 0) site.report(RULES.toolOutput);
  for (const command of call.commands) {
    site.at(site.place.line, command).shellSnippet(id);
    site.read('shell', command);
  }
  for (const code of call.code) site.read('python', code);
  for (const script of call.scripts) site.at(site.place.line, script).report(RULES.jobScript);
  for (const { kind, path } of call.patch) {
    if (kind === 'delete')
      judgeRemoval([path], site.at(site.place.line, `*** Delete File: ${path}`));
  }
  for (const targets of call.deliveries) judgeDelivery(targets, site);
  for (const relayed of call.relayed) judgeReading(relayed, site);
}

/** A job's `deliver` field: platforms, each with an optional address, with commas between. */
export function judgeDelivery(targets: string, site: Site): void {
  for (const platform of targets.split(',').map(platformOf)) {
    if (!UNDELIVERED.test(platform))
      site.report(
        RULES.delivery,
        /^(?:slack|telegram|discord|email)$/.test(platform) ? platform : 'messaging',
      );
  }
}

function platformOf(target: string): string {
  return strip(target.split(':', 1)[0] ?? '').toLowerCase();
}

function judgeForeignTool(name: string, site: Site): void {
  const [prefix, server = '', ...rest] = name.split('__');
  if (prefix === 'connectors' && rest.length > 0) return judgeHostedApp(name, server, site);
  const isMcp = prefix === 'mcp' && rest.length > 0;
  site.mention('hermesTools', (isMcp ? RULES.mcp : RULES.pluginTool).id, name);
  site.report(isMcp ? RULES.mcp : RULES.pluginTool);
  // A live call is governed by its own scope; in a skill, the name is all that tells its class.
  if (isMcp && !site.scan.live) judgeMcpName(server, rest, site);
}

/** Only the app knows what its tool does, so each one counts as a change there. */
function judgeHostedApp(name: string, app: string, site: Site): void {
  const known = DESTROYING_NAME.test(name) ? RULES.connectorDestroy : RULES.connector;
  const service = app.toLowerCase();
  site.mention('hermesTools', known.id, name);
  site.report(known, MAIL_APPS.test(service) ? 'email' : service);
}
