import { isUtf8 } from 'node:buffer';
import { relative } from 'node:path';
import { printable } from '@ouroboros-hermes/core/text/printable';
import { formatPatch } from 'diff';
import type { Change } from '../changes/record.ts';
import { MOST_SHOWN_BYTES } from '../changes/secrets-among.ts';
import type { SessionChanges } from '../changes/session-changes.ts';
import { type Entry, isClosed, isSame } from '../snapshot/entry.ts';
import { isBytecode } from '../undo/steps.ts';
import { HunkFinder } from './hunks.ts';

const MOST_COMPARED_BYTES = 16 * 2 ** 20;

type Side = Exclude<Entry, { kind: 'folder' }> | null;

export interface FilePatches {
  /** In git's format. */
  text: string;
  /** What the text leaves out or alters, each with its file's name. */
  notes: string[];
}

/** The changes as a masked diff, with names relative to the working folder. */
export function filePatches(changes: SessionChanges): FilePatches {
  const writer = new PatchWriter(changes);
  const text = changes.changes.map((change) => writer.patchOf(change)).join('');
  return { text, notes: writer.notes };
}

class PatchWriter {
  readonly notes: string[] = [];
  readonly #hunks = new HunkFinder();
  #room = MOST_COMPARED_BYTES;

  constructor(private readonly changes: SessionChanges) {}

  patchOf({ path, before, after, late }: Change): string {
    const name = this.changes.masker.text(relative(this.changes.roots[0] ?? '/', path) || '.');
    if (late)
      this.notes.push(`${name}: changed after the supervisor died, so perhaps not by the agent`);
    if (isClosed(before) || isClosed(after)) {
      const what = !before ? 'added' : !after ? 'deleted' : 'changed';
      if (!isBytecode(path)) this.notes.push(`${name}/: ${what}, and its contents are not saved`);
    }
    const [was = null, is = null] = [before, after].map((entry) =>
      entry?.kind === 'folder' ? null : entry,
    );
    if (!was && !is) return '';
    // Git has no one patch from a file to a link.
    if (was && is && was.kind !== is.kind)
      return this.#between(name, was, null) + this.#between(name, null, is);
    return this.#between(name, was, is);
  }

  #between(name: string, was: Side, is: Side): string {
    const leaveOut = (why: string): string => {
      this.notes.push(`${name}: ${!was ? 'added' : !is ? 'deleted' : 'modified'}, ${why}`);
      return '';
    };
    const isModeAlone =
      was?.kind === 'file' && is?.kind === 'file' && isSame(was, { ...is, mode: was.mode });
    const [oldMode, newMode] = [modeOf(was), modeOf(is)];
    if (
      was?.kind === 'file' &&
      is?.kind === 'file' &&
      was.mode !== is.mode &&
      oldMode === newMode
    ) {
      this.notes.push(`${name}: mode ${was.mode.toString(8)} became ${is.mode.toString(8)}`);
      if (isModeAlone) return '';
    }
    const texts = isModeAlone ? ['', ''] : this.#textsOf([was, is]);
    if (typeof texts === 'string') return leaveOut(texts);
    const [before = '', after = ''] = texts.map((text) => this.#shown(text));
    const hunks = this.#hunks.between(before, after);
    if (was && is && oldMode === newMode && hunks.length === 0)
      return leaveOut('only in text that is masked');
    if (before !== texts[0] || after !== texts[1])
      this.notes.push(
        `${name}: has masked secrets or escaped characters, so its patch may not apply`,
      );
    return formatPatch({
      isGit: true,
      isCreate: !was,
      isDelete: !is,
      oldFileName: was ? `a/${name}` : '/dev/null',
      newFileName: is ? `b/${name}` : '/dev/null',
      oldHeader: undefined,
      newHeader: undefined,
      ...(oldMode !== newMode && { oldMode, newMode }),
      hunks,
    });
  }

  /** Each side's text, or why they are not shown. */
  #textsOf(sides: readonly Side[]): string[] | string {
    const files = sides.filter((side) => side?.kind === 'file');
    const bytes = files.reduce((sum, { size }) => sum + size, 0);
    if (files.some(({ hash }) => hash === undefined)) return 'and not saved';
    if (files.some(({ size }) => size > MOST_SHOWN_BYTES)) return 'and too large to show';
    if (bytes > this.#room) return 'and past the size of a patch';
    const texts: string[] = [];
    for (const side of sides) {
      const content =
        side?.kind === 'file'
          ? this.changes.contentOf(side.hash ?? '')
          : Buffer.from(side?.target ?? '');
      if (!content) return 'and its copy is damaged or gone';
      if (content.includes(0) || !isUtf8(content)) return 'binary';
      texts.push(content.toString());
    }
    this.#room -= bytes;
    return texts;
  }

  /** Masked before it is compared, since a hunk may hold too little of a secret to know it by. */
  #shown(text: string): string {
    return this.changes.masker.text(text).split('\r\n').map(printable).join('\r\n');
  }
}

function modeOf(side: Side): string | undefined {
  if (side?.kind === 'link') return '120000';
  return side ? (side.mode & 0o100 ? '100755' : '100644') : undefined;
}
