import { lstatSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Author } from '../text/author.ts';
import { writeFileAtomic } from './atomic-file.ts';
import { notOurs, writing } from './destination.ts';
import { modeOf, type OutputFile } from './output-file.ts';

const SIGNATURE_WITHIN_BYTES = 512;

/**
 * Writes one file at an absolute path. It replaces only a file that opens with its author's
 * signature: `generator: NAME` in a comment, or as a JSON key.
 */
export function writeReport(report: OutputFile, author: Pick<Author, 'name'>): void {
  assertReplaceable(report.path, author);
  writing(report.path, () => {
    mkdirSync(dirname(report.path), { recursive: true });
    writeFileAtomic(report.path, report.content, { mode: modeOf(report) });
  });
}

export function assertReplaceable(path: string, author: Pick<Author, 'name'>): void {
  writing(path, () => {
    const existing = lstatSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw notOurs(path, 'is a folder');
    if (existing && !(existing.isFile() && isSigned(path, author.name))) {
      throw notOurs(path, `was not written by ${author.name}`);
    }
  });
}

function isSigned(path: string, name: string): boolean {
  const opening = readFileSync(path).toString('utf8', 0, SIGNATURE_WITHIN_BYTES);
  return /(?:<!-- |# |")generator"?: "?([\w-]+)/.exec(opening)?.[1] === name;
}
