import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const LICENCE_FILE = /^(licen[cs]e|copying|notice)\b/i;
const COPYRIGHT_LINE = /^ \* +(Copyright \(c\) .*)$/gm;

/** The name, version and licence text of the installed package in `folder`. */
export function licenceNotice(folder: string): string {
  const read = (path: string): string => readFileSync(join(folder, path), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json')) as Record<string, string>;
  const files = readdirSync(folder).filter((file) => LICENCE_FILE.test(file));
  const text = files.map(read).join('\n\n') || (license === 'MIT' && mitFromHeaders(folder));
  if (!text) {
    throw new Error(`${name} ${version} ships no licence text, so it cannot be bundled: ${folder}`);
  }
  return `===== ${name} ${version} (${license}) =====\n\n${text}\n`;
}

/** Some packages name their copyright holders only in the comments that head their code. */
function mitFromHeaders(folder: string): string | undefined {
  const holders = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => /\.[cm]?js$/.test(path))
    .sort()
    .flatMap((path) => [...readFileSync(join(folder, path), 'utf8').matchAll(COPYRIGHT_LINE)])
    .map(([, line]) => line);
  if (holders.length === 0) return undefined;
  // Our own licence has the standard terms.
  const ours = readFileSync(new URL('../../../../LICENSE', import.meta.url), 'utf8');
  return `${[...new Set(holders)].join('\n')}\n\n${ours.slice(ours.indexOf('Permission')).trim()}`;
}
