import { matchesOf } from '../../matches.ts';
import { judgeGraphql, judgeSql } from '../judge/requests.ts';
import { judgeClientMethod, judgeOperation } from '../judge/verbs.ts';
import { words } from '../../words.ts';
import { RULES } from '../rules/general.ts';
import { NOTES } from '../rules/notes.ts';
import { DOUBTS } from '../scan/doubts.ts';
import type { Site } from '../scan/site.ts';
import { lineFinder } from '../scan/source-map.ts';
import { HERMES_TOOLS } from '../tools/hermes-tools.ts';
import { readEndpoints } from './endpoints.ts';
import { noteNamedSecrets } from './named-secrets.ts';
import { hasPrompts, keepCommands, looksLikeCommand, withoutOutput } from './shell-text.ts';
import { readToolNames } from './tool-names.ts';

const SHELL = words(
  'bash sh shell zsh fish console terminal shell-session shellscript powershell ps1 pwsh cmd bat',
);
const PYTHON = words('python py python3 pycon ipython notebook-python');
const JAVASCRIPT = words('javascript js mjs cjs jsx typescript ts tsx node');
const PLAIN = words('text txt plain plaintext unknown none');
/** Languages in which a sample is something to run, though the engine cannot read it. */
const UNREAD = words('applescript osascript ruby perl r julia lua');

/** A line that starts a call of one of Hermes's tools. */
export const TOOL_CALL = new RegExp(
  `^[ \\t]{0,16}(?:\\w{1,40} = )?(?:${Object.keys(HERMES_TOOLS).join('|')}|mcp__\\w+|[a-z]{1,40}_\\w{1,40}(?=\\(action=))\\(`,
  'm',
);
const PYTHON_IMPORT = /^(?:import [\w.]+(?: as \w+|, [\w., ]+)?$|from [\w.]+ import )/m;
const JAVASCRIPT_IMPORT = /^import .{1,200} from ['"]|\brequire\(['"]/m;
const FILE_IN_OR_OUT = /\b(?:pd\.read_\w+|\.to_(?:excel|csv)|\.savefig)\(/;
const OPERATION =
  /"(?:action|tool|tool_slug|operation)": ?"([\w.:-]{1,80})"|[cC]lient\.(\w{1,80})\(/g;

/** Reads a code block whose first line is the site's. */
export function readFence(label: string, text: string, origin: Site): void {
  const site = origin.within('fence');
  const language = /^[\w-]*/.exec(label)?.[0].toLowerCase() ?? '';
  const isPlain = language === '' || PLAIN.has(language);
  if (PYTHON.has(language) || (isPlain && PYTHON_IMPORT.test(text)))
    return readPythonSample(text, site);
  if (JAVASCRIPT.has(language) || (isPlain && JAVASCRIPT_IMPORT.test(text))) {
    site.doubting(DOUBTS.sample).report(RULES.sample);
    return site.doubting(DOUBTS.sample).read('javascript', text);
  }
  if ((isPlain || SHELL.has(language)) && TOOL_CALL.test(text)) {
    site.read('python', text);
    return readCommands(keepCommands(text, looksLikeCommand), site);
  }
  if (SHELL.has(language)) {
    // Variables that are only named in a comment are still the user's to set.
    noteNamedSecrets(
      keepCommands(text, (line) => line.trimStart().startsWith('#')),
      site,
    );
    if (/^(?:GET|POST|PUT|PATCH|DELETE) /m.test(text)) readNames(language, text, site);
    return readCommands(text, site);
  }

  if (language !== 'sql') noteNamedSecrets(text, site);
  if (isPlain) readCommands(hasPrompts(text) ? text : keepCommands(text, looksLikeCommand), site);
  readNames(language, text, site);
  if (language === 'sql') judgeSql(text, site.doubting(DOUBTS.sample));
  if (language === 'graphql') judgeGraphql(text, site.doubting(DOUBTS.anonymous));
  if (UNREAD.has(language))
    site.doubting(DOUBTS.sample).unanalysed(`a sample in ${language}, which is not read`);
}

function readCommands(text: string, site: Site): void {
  const source = withoutOutput(text);
  const first = /^[ \t]*[^\s#].*/m.exec(text);
  if (!first) return;
  site
    .at(lineFinder(text, site.place.line)(first.index), text.slice(first.index))
    .shellSnippet(NOTES.fencedShell.id);
  site.read('shell', source);
}

/** A sample that imports and calls something is a program; a lone definition is subject matter. */
function readPythonSample(text: string, origin: Site): void {
  origin.scan.hasImports ||= PYTHON_IMPORT.test(text);
  const callsTool = TOOL_CALL.test(text);
  const isProgram =
    callsTool ||
    FILE_IN_OR_OUT.test(text) ||
    (origin.scan.hasImports && /^(?!def |class |async def )\w[^\n(]{0,200}\(/m.test(text));
  const site = origin.doubting(!isProgram && DOUBTS.sample);
  if (!callsTool) site.report(RULES.sample);
  site.read('python', text.replace(/^(?:>>>|\.\.\.) /gm, ''));
}

/** Text that is not parsed can still hold requests, tools' names and the calls of an API's client. */
function readNames(language: string, text: string, site: Site): void {
  const lineAt = lineFinder(text, site.place.line);
  const siteOf = (from: number, to: number): Site => site.at(lineAt(from), text.slice(from, to));
  const whole = { text, scan: site.scan, siteOf };
  readEndpoints(whole);
  if (language === '' || PLAIN.has(language)) readToolNames(whole);
  for (const { 0: written, 1: action, 2: method, index } of matchesOf(OPERATION, text)) {
    const locate = (): Site => siteOf(index, index + written.length);
    if (action) judgeOperation(action, locate);
    else judgeClientMethod(method ?? '', locate);
  }
}
