import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { REPOSITORY_ROOT } from '../../src/repository.ts';

/** The fenced blocks of a page of the manual, in order. */
function fencesOf(page: string): { language: string; text: string }[] {
  const source = readFileSync(join(REPOSITORY_ROOT, page), 'utf8');
  return [...source.matchAll(/^```(\w+)\n(.*?)^```$/gms)].map(([, language, text]) => ({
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
