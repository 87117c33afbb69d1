import { posix } from 'node:path';
import type { Analysis } from '../analysis.ts';
import { noteHiddenUnicode } from '../hostility/hidden-unicode.ts';
import { noteIgnoredScripts } from '../hostility/ignore-files.ts';
import { readPage } from '../page/read-page.ts';
import { RULES } from '../rules/general.ts';
import { DOUBTS } from '../scan/doubts.ts';
import { Findings } from '../scan/findings.ts';
import { openFile } from '../scan/open-file.ts';
import type { ContentFile, SkillContent } from '../skill-content.ts';
import { isPage, isTemplate, isTest, languageOf, unanalysedFile } from './file-kinds.ts';
import { readFrontmatter } from './frontmatter.ts';
import { mismatchesOf } from './mismatches.ts';
import { readScript } from './read-script.ts';
import { FileIndex } from './references.ts';

const ENTRY = 'SKILL.md';

/** What an agent would do if it followed this skill, with its scripts and reference pages. */
export function analyseSkill(content: SkillContent): Analysis {
  const findings = new Findings(true);
  const files = content.files.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  const texts = new Map(files.map((file) => [file.path, file.text]));

  for (const { path, text } of files) {
    if (text !== undefined && languageOf(path, text)) findings.scripts.add(posix.basename(path));
  }

  const lines = (texts.get(ENTRY) ?? '').split('\n');
  const entry = openFile(findings, ENTRY, 'frontmatter');
  readFrontmatter(content, lines.slice(0, content.bodyLine - 1).join('\n'), entry);
  readPage(lines.slice(content.bodyLine - 1).join('\n'), entry.at(content.bodyLine, ''));

  // A set's loop also visits what is added on the way, so this follows links to any depth.
  const index = new FileIndex([...texts.keys()]);
  const linked = new Set([ENTRY]);
  for (const path of linked) {
    const text = isPage(path) && texts.get(path);
    if (text)
      for (const target of index.follow(text, openFile(findings, path, 'prose')))
        linked.add(target);
  }

  for (const file of files) {
    noteHiddenUnicode(file.text ?? '', openFile(findings, file.path, 'prose'));
    if (file.path !== ENTRY || file.text === undefined)
      readFile(file, linked.has(file.path), findings);
    else if (file.head) readFile({ ...file, text: undefined }, true, findings);
  }
  noteIgnoredScripts(files, findings);
  const found = findings.finish();
  return { ...found, mismatches: mismatchesOf(content, found) };
}

function readFile(file: ContentFile, linked: boolean, findings: Findings): void {
  const { path, text } = file;
  if (text !== undefined && isPage(path)) {
    const page = openFile(findings, path, 'prose').doubting(!linked && DOUBTS.unlinked);
    return readPage(text, page, DOUBTS.background);
  }
  const language = text === undefined ? undefined : languageOf(path, text);
  if (text !== undefined && language) {
    const script = openFile(findings, path, 'script')
      .doubting(!linked && isTest(path) && DOUBTS.test)
      .doubting(isTemplate(path) && DOUBTS.sample);
    return readScript(text, language, script);
  }
  const unanalysed = unanalysedFile(file);
  if (unanalysed) findings.add('unanalysed', unanalysed);
  if (unanalysed?.runnable) openFile(findings, path, 'script').at(1, path).report(RULES.unread);
}
