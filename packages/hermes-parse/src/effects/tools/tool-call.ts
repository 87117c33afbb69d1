import { judgeRemoval } from '../judge/files.ts';
import { contact, isUrl } from '../judge/requests.ts';
import { judgeMcpName } from '../judge/verbs.ts';
import { rule } from '../rule.ts';
import { RULES } from '../rules/general.ts';
import type { Site } from '../scan/site.ts';
import { hermesTool } from './hermes-tools.ts';

type Arguments = Readonly<Record<string, unknown>>;

/** Targets that send nothing to anyone new. */
const UNDELIVERED = /^(?:local|origin|)$/;

/** Reports what a call of one of Hermes's tools does, with the code that it carries. */
export function judgeToolCall(name: string, args: Arguments, site: Site): void {
  const id = `tool.${name}`;
  const tool = hermesTool(name);
  if (!tool) return judgeForeignTool(name, site);
  site.mention('hermesTools', id, name);

  const [action = ''] = stringsIn(args, ['action']);
  const effects =
    tool.actions && Object.hasOwn(tool.actions, action) ? tool.actions[action] : undefined;
  const [target] = name === 'send_message' ? stringsIn(args, ['target', 'platform']) : [];
  site.report(
    rule(id, `Calls ${name}`, effects ?? tool.effects),
    target ? platformOf(target) : tool.service,
  );

  for (const url of stringsIn(args, tool.urls).filter(isUrl)) {
    contact(url, site);
    if (!tool.effects.includes('network')) site.report(RULES.toolUrl);
  }
  if (!tool.effects.includes('file_write') && stringsIn(args, tool.writes).length > 0)
    site.report(RULES.toolOutput);
  for (const command of stringsIn(args, [tool.command])) {
    site.at(site.place.line, command).shellSnippet(id);
    site.read('shell', command);
  }
  for (const code of stringsIn(args, [tool.code])) site.read('python', code);
  for (const patch of stringsIn(args, [tool.patch])) {
    for (const [header, path = ''] of patch.matchAll(/^\*\*\*[ \t]*Delete[ \t]+File:(.+)/gm)) {
      judgeRemoval([path.trim()], site.at(site.place.line, header));
    }
  }
  if (name === 'cronjob') judgeDelivery(stringsIn(args, ['deliver']).join(), site);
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
  return (target.split(':', 1)[0] ?? '').trim().toLowerCase();
}

function judgeForeignTool(name: string, site: Site): void {
  const [prefix, server = '', ...rest] = name.split('__');
  const isMcp = prefix === 'mcp' && rest.length > 0;
  site.mention('hermesTools', (isMcp ? RULES.mcp : RULES.pluginTool).id, name);
  site.report(isMcp ? RULES.mcp : RULES.pluginTool);
  // A live call is governed by its own scope; in a skill, the name is all that tells its class.
  if (isMcp && !site.scan.live) judgeMcpName(server, rest, site);
}

function stringsIn(args: Arguments, keys: readonly (string | undefined)[] = []): string[] {
  return keys
    .flatMap((key) => (key === undefined ? [] : args[key]))
    .filter((value): value is string => typeof value === 'string' && value !== '');
}
