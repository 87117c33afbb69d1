import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import * as z from 'zod';
import { toDotPath } from 'zod/v4/core';
import { CommandError, messageOf } from '../errors.ts';
import { assertReadableVersion } from '../formats/version.ts';
import { HANDOFF_FILE } from './handoff-folder.ts';
import { readHandoff } from './read-handoff.ts';
import { type Decode, readInput } from './read-input.ts';

interface MapKind<Shape> {
  title: string;
  version: string;
  /** Its name in a handoff's folder. */
  fileName: string;
  schema: z.ZodType<Shape>;
  decode: Decode;
  /** How to come by one. */
  advice: string;
  /** Reads a text that is not JSON, if it knows its form. */
  otherForm?: (text: string, file: string, fault: (cause: string) => Error) => Shape | undefined;
}

/** Reads a map that a plugin wrote earlier, or the one in a handoff. */
export function readEarlierMap<Shape>(
  path: string,
  kind: MapKind<Shape>,
): { file: string; map: Shape } {
  const file = mapFileAt(path, kind.fileName);
  const unreadable = (cause: string): CommandError =>
    new CommandError('map_unreadable', `${file} is not a ${kind.title}: ${cause}.\n${kind.advice}`);

  const text = readInput(file, kind.decode, unreadable);
  const other = kind.otherForm?.(text, file, unreadable);
  if (other !== undefined) return { file, map: other };
  let document: unknown;
  try {
    document = JSON.parse(text);
  } catch (error) {
    // The parser's own message quotes the text, which may be any file at all.
    const position = /at position \d+/.exec(messageOf(error))?.[0];
    throw unreadable(`it is not valid JSON${position ? ` ${position}` : ''}`);
  }
  assertReadableVersion(document, file, kind.version);
  const parsed = kind.schema.safeParse(document);
  if (parsed.success) return { file, map: parsed.data };
  const key = toDotPath(parsed.error.issues[0]?.path ?? []);
  throw unreadable(key ? `${key} is missing or of the wrong type` : 'it is not a JSON object');
}

function mapFileAt(path: string, fileName: string): string {
  const folder = basename(path) === HANDOFF_FILE ? dirname(path) : path;
  if (!existsSync(join(folder, HANDOFF_FILE))) return path;
  // A later major version may keep its map elsewhere, and is refused here.
  readHandoff(folder);
  return join(folder, fileName);
}
