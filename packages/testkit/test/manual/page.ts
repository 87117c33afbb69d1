import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import type { RunResult } from '../../src/process.ts';
import { REPOSITORY_ROOT } from '../../src/repository.ts';

const FENCE = /^```(\w+)\n(.*?)^```$/gms;

export const readPage = (page: string) => readFileSync(join(REPOSITORY_ROOT, page), 'utf8');

/** The fenced blocks of a page of the manual, in order. */
function fencesOf(page: string): { language: string; text: string }[] {
  return [...readPage(page).matchAll(FENCE)].map(([, language, text]) => ({
    language: language!,
    text: text!,
  }));
}

/** What the page has its reader run: each line of shell, and each `run` step of a workflow. */
export function commandsOf(page: string): string[] {
  return fencesOf(page)
    .flatMap(({ language, text }): string[] => {
      if (language === 'yaml') return parse(text).map(({ run = '' }) => run);
      return language === 'sh' ? text.split('\n') : [];
    })
    .map((command) => command.replace(/ +#.*/, '').trim())
    .filter(Boolean);
}

/** The output that the page shows. */
export function outputsOf(page: string): string[] {
  return fencesOf(page).flatMap(({ language, text }) => (language === 'text' ? [text] : []));
}

type Shell = (command: string) => Promise<RunResult>;

/**
 * Runs a guide's commands, and gives the guide with their output. In a `console` block each `$`
 * line is followed by its standard output; each line of an `sh` block has only to succeed.
 */
export async function replayed(page: string, shell: Shell): Promise<string> {
  const blocks: string[] = [];
  for (const { language, text } of fencesOf(page)) {
    let shown = language === 'console' ? '' : text;
    for (const line of text.split('\n').filter(Boolean)) {
      if (language === 'sh') {
        const { code, stdout, stderr } = await shell(line);
        if (code !== 0) throw new Error(`${line} exited ${code}:\n${stdout}${stderr}`);
      } else if (language === 'console' && line.startsWith('$ ')) {
        const { code, stdout } = await shell(line.slice(2));
        shown += `${line}\n${stdout}${code === 0 ? '' : `[exit ${code}]\n`}`;
      }
    }
    blocks.push(`\`\`\`${language}\n${shown}\`\`\``);
  }
  return readPage(page).replace(FENCE, () => blocks.shift()!);
}

/** Makes `folder` stand for a built clone. */
export function layOutClone(folder: string): void {
  for (const path of ['package.json', 'tsconfig.json', 'fixtures/sample-home'])
    cpSync(join(REPOSITORY_ROOT, path), join(folder, path), { recursive: true });
  for (const path of ['node_modules', 'packages', 'plugins'])
    symlinkSync(join(REPOSITORY_ROOT, path), join(folder, path));
}
