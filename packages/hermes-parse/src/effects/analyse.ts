import type { Analysis, Effect, ToolCallAnalysis } from './analysis.ts';
import { noteHiddenUnicode } from './hostility/hidden-unicode.ts';
import { readPage } from './page/read-page.ts';
import { RULES } from './rules/general.ts';
import { DOUBTS } from './scan/doubts.ts';
import { Findings } from './scan/findings.ts';
import { openFile } from './scan/open-file.ts';
import type { ScriptLanguage, Site } from './scan/site.ts';
import { languageOf } from './skill/file-kinds.ts';
import { readScript } from './skill/read-script.ts';
import { type CallReading, readToolCall } from './tools/read-call.ts';
import { judgeReading, judgeToolCall } from './tools/tool-call.ts';
import { toolsOfToolset } from './tools/toolsets.ts';

function analyse(file: string, context: Effect['context'], read: (site: Site) => void): Analysis {
  const findings = new Findings();
  read(openFile(findings, file, context));
  return findings.finish();
}

/** What a prompt or a Markdown page asks an agent to do. */
export function analyseInstructions(text: string, file: string): Analysis {
  return analyse(file, 'prose', (site) => {
    noteHiddenUnicode(text, site);
    readPage(text.replaceAll('\r\n', '\n'), site);
  });
}

/** What a script does. Without `language`, its shebang, name or content tells. */
export function analyseScript(text: string, file: string, language?: ScriptLanguage): Analysis {
  const source = text.replaceAll('\r\n', '\n');
  return analyse(file, 'script', (site) => {
    noteHiddenUnicode(source, site);
    readScript(source, language ?? languageOf(file, source), site);
  });
}

/** What a shell command that is about to run would do. */
export function analyseCommand(command: string): Analysis {
  return analyse('command', 'tool_call', (start) => {
    const site = start.at(1, command);
    site.shellSnippet(RULES.command.id);
    site.report(RULES.command);
    site.read('shell', command);
  });
}

/**
 * What a tool call that Hermes is about to make would do, with the code that it carries.
 * `isOwnFile` is asked about a path as the call spells it: to remove such a file destroys nothing.
 */
export function analyseToolCall(
  name: string,
  args: Readonly<Record<string, unknown>>,
  options: { isOwnFile?: (path: string) => boolean } = {},
): ToolCallAnalysis {
  return analyseReading(readToolCall(name, args), options.isOwnFile);
}

/** The same, for a caller that has read the call already. */
export function analyseReading(
  call: CallReading,
  isOwnFile?: (path: string) => boolean,
): ToolCallAnalysis {
  const findings = new Findings(false, isOwnFile);
  judgeReading(call, openFile(findings, call.name, 'tool_call').at(1, call.name));
  return { ...findings.finish(), targets: [...findings.targets] };
}

/** What an agent could reach with these toolsets, whether or not it is asked to. */
export function analyseToolsets(names: readonly string[], file: string): Analysis {
  return analyse(file, 'frontmatter', (start) => {
    for (const name of names) {
      const site = start.at(1, name).doubting(DOUBTS.reachable);
      const tools = toolsOfToolset(name);
      for (const tool of tools ?? []) judgeToolCall(tool, {}, site.at(1, `${name}: ${tool}`));
      if (!tools) site.report(/^mcp[-_]/.test(name) ? RULES.mcp : RULES.pluginTool);
    }
  });
}
