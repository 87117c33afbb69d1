import { isSecretName } from '../../secrets/index.ts';
import { isForeign } from '../page/foreign-wording.ts';
import { noteNamedSecrets } from '../page/named-secrets.ts';
import { readParagraph } from '../page/read-paragraph.ts';
import { RULES } from '../rules/general.ts';
import { NOTES } from '../rules/notes.ts';
import { FOREIGN_TOOLS } from '../rules/prose/index.ts';
import { DOUBTS } from '../scan/doubts.ts';
import type { Site } from '../scan/site.ts';
import { lineFinder } from '../scan/source-map.ts';
import type { DeclaredNeed, SkillContent } from '../skill-content.ts';
import { hermesTool } from '../tools/hermes-tools.ts';
import { judgeDelivery, judgeToolCall } from '../tools/tool-call.ts';

const RULE = NOTES.declared.id;

/** Reads what the skill says of itself, and the commands that Hermes runs on loading it. */
export function readFrontmatter(content: SkillContent, head: string, site: Site): void {
  for (const need of content.declared)
    readNeed(need, site.at(need.line, `${need.field}: ${need.name}`));

  const line = head.split('\n').findIndex((text) => text.startsWith('description:')) + 1;
  site.scan.foreign = isForeign(content.description);
  if (line > 0)
    readParagraph(content.description, site.at(line, content.description), DOUBTS.described);

  const compatibility = /^compatibility:.*/m.exec(head);
  if (compatibility)
    noteNamedSecrets(compatibility[0], site.at(lineFinder(head, 1)(compatibility.index), ''));

  for (const { command, line: at, accidental } of content.inlineShell) {
    const onLoad = site
      .at(at, command)
      .within('on_load')
      .doubting(accidental ? DOUBTS.accident : DOUBTS.onLoad);
    onLoad.shellSnippet(NOTES.shellOnLoad.id);
    onLoad.report(RULES.command);
    onLoad.read('shell', command);
  }
}

function readNeed({ kind, name, field, secret }: DeclaredNeed, site: Site): void {
  switch (kind) {
    case 'variable':
      return site.variable(RULE, name, secret === true || isSecretName(name));
    case 'blueprint':
      site.report(RULES.blueprint);
      return judgeDelivery(name, site);
    case 'hermes_tool': {
      const tool = FOREIGN_TOOLS.get(name.replace(/\(.*/s, '')) ?? name;
      // A fallback stands in for the tool, and so does not use it.
      if (field.includes('fallback')) return;
      if (!hermesTool(tool) && !tool.startsWith('mcp__'))
        return site.mention('hermesTools', RULE, tool);
      return judgeToolCall(tool, {}, site.doubting(DOUBTS.declared));
    }
    case 'install':
      site.report(RULES.command);
      site.report(RULES.install);
      site.mention('programs', RULE, name);
      return site.requires(RULE, { kind: 'package', manager: 'hermes', name });
    case 'command':
      site.mention('programs', RULE, name);
      return site.requires(RULE, { kind, name });
    default:
      return site.requires(RULE, { kind, name });
  }
}
