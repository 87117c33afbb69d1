import { posix } from 'node:path';
import { NOT_TEXT } from '../../files/decode-text.ts';
import { DEPENDENCY_FOLDERS } from '../../home/folder-names.ts';
import { words } from '../../words.ts';
import type { Unanalysed } from '../analysis.ts';
import type { ScriptLanguage } from '../scan/site.ts';
import type { ContentFile } from '../skill-content.ts';

const LANGUAGES: readonly (readonly [ScriptLanguage, ReadonlySet<string>])[] = [
  ['shell', words('sh bash zsh ksh dash command')],
  ['python', words('py pyw python uv')],
  ['javascript', words('js mjs cjs jsx ts mts cts tsx node deno bun')],
];
const PAGES = words('md markdown mdx');
const OTHER_CODE =
  words(`rb pl php lua r jl ps1 psm1 bat cmd vbs applescript scpt swift go rs java kt c
  cpp cs fish nu ipynb exe dll so dylib jar pyc wasm whl`);
const DATA =
  words(`txt rst json jsonl yaml yml toml ini cfg conf csv tsv xml xsd html css svg tex sty bst
  bib png jpg jpeg gif webp ico pdf ttf otf woff woff2 mp3 mp4 wav docx xlsx pptx example lock`);
/** ELF, Windows, Mach-O and WebAssembly. */
const PROGRAM_MAGIC = /^(?:7f454c46|4d5a|c[ef]faedfe|cafebabe|0061736d)/;

function extensionOf(path: string): string {
  return /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? '';
}

export function isPage(path: string): boolean {
  return PAGES.has(extensionOf(path));
}

/** A script's language: by its shebang, else its extension, else its content. */
export function languageOf(path: string, text: string): ScriptLanguage | undefined {
  const shebang = /^#!(.{1,200})/.exec(text)?.[1];
  const extension = extensionOf(path);
  const names = shebang?.match(/[a-z]+/g) ?? [extension];
  const named = LANGUAGES.find(([, known]) => names.some((name) => known.has(name)))?.[0];
  if (named || shebang || OTHER_CODE.has(extension) || DATA.has(extension) || isPage(path))
    return named;
  if (/^(?:import [\w.]+$|from [\w.]+ import |def \w+\()/m.test(text)) return 'python';
  if (/\brequire\(['"]|^import .{1,200} from ['"]/m.test(text)) return 'javascript';
  const isShell = /^(?:set -[eu]|export \w+=|(?:curl|wget|rm|sudo|git|echo|cd) )/m.test(text);
  return isShell && !/(?:^|\/)(?:Makefile|Dockerfile|LICENSE|README)$/.test(path)
    ? 'shell'
    : undefined;
}

/** What to say of a file that no reader understands. Nothing, for mere data. */
export function unanalysedFile(file: ContentFile): Unanalysed | undefined {
  const { path, text, head, refusal } = file;
  const runnable = isRunnable(file);
  if (refusal !== undefined) return { file: path, reason: refusal, runnable };
  if (head && !isProgram(head) && isNamedAsText(path))
    return { file: path, reason: NOT_TEXT, runnable: true };
  if (!runnable) return undefined;
  const reason = text === undefined ? 'a binary file' : 'code in a language that is not read';
  return { file: path, reason, runnable };
}

/** A page, a script, or a name with no ending, which a script may have. */
function isNamedAsText(path: string): boolean {
  return isPage(path) || languageOf(path, '') !== undefined || !posix.basename(path).includes('.');
}

function isProgram(head: Uint8Array): boolean {
  return PROGRAM_MAGIC.test(Buffer.from(head.subarray(0, 4)).toString('hex'));
}

/** Whether an agent could run a file that no reader understands. */
export function isRunnable({ path, text, head, executable }: ContentFile): boolean {
  const extension = extensionOf(path);
  if (head && isProgram(head)) return true;
  if (
    text?.startsWith('#!') ||
    OTHER_CODE.has(extension) ||
    /(?:^|\/)(?:Makefile|justfile)$/.test(path)
  )
    return true;
  // What was not opened could hold anything that its name allows, instructions included.
  if (text === undefined && (isPage(path) || languageOf(path, '') !== undefined)) return true;
  if (text === undefined && DEPENDENCY_FOLDERS.has(posix.basename(path))) return true;
  const isHidden = /(?:^|\/)\.[^/]*$/.test(path);
  return !DATA.has(extension) && !isHidden && (executable || /^(?:scripts|bin)\//.test(path));
}

export function isTest(path: string): boolean {
  return /(?:^|\/)(?:tests?|__tests__)\/|(?:^|\/)test_[^/]*\.py$|\.(?:test|spec)\.\w+$/.test(path);
}

/** Source for the user's project to start from, which the skill itself does not run. */
export function isTemplate(path: string): boolean {
  return /^(?:templates|assets|examples)\/.*\.(?:[jt]sx?|vue|svelte)$/.test(path);
}

/** Of a file that is known to be run. What a shell sources often has no ending and no `#!` line. */
export function scriptLanguage(path: string, text: string): ScriptLanguage | undefined {
  const isBare = !/[^/]\.\w+$/.test(path) && !text.startsWith('#!');
  return languageOf(path, text) ?? (isBare ? 'shell' : undefined);
}
