import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { CommandError, readHandoff } from '@ouroboros-hermes/core';
import { assertReadableVersion, HANDOFF_FILE, messageOf } from '@ouroboros-hermes/core/internal';
import * as z from 'zod';
import { FILES } from '../../handoff-files.ts';
import { MAP_VERSION } from '../../map/capability-map.ts';
import { readInput } from '../read-input.ts';

// Only what is compared, with open vocabularies, so that a map of any 1.x release will do.
const list = <Item extends z.ZodType>(item: Item) => z.array(item).default([]);
const names = list(z.string());
const named = list(z.object({ name: z.string() }));
const optionalText = z.string().nullable().default(null);

const files = list(
  z.object({ path: z.string(), sha256: z.string(), executable: z.boolean().optional() }),
);

const skill = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string().default(''),
  profile: optionalText,
  path: z.string(),
  content_sha256: z.string(),
  risk_classes: z.array(z.string()),
  permissions: names,
  secrets: names,
  hosts: named,
  external_tools: named,
  hermes_tools: named,
  hostility: list(z.object({ rule: z.string(), file: z.string(), confidence: z.string() })),
  unanalysed: list(z.object({ file: z.string(), runnable: z.boolean() })),
  files,
});

const plugin = skill.extend({
  kind: z.string().default(''),
  loads: z.boolean().nullable(),
  registrations: list(z.object({ kind: z.string(), name: optionalText })),
  monkey_patches: list(z.object({ target: z.string() })),
});

const setting = z.object({
  id: z.string(),
  kind: z.string().default(''),
  content_sha256: z.string(),
  entry_sha256: z.string().optional(),
  files: files.optional(),
  profile: optionalText,
  enabled: z.boolean().nullable(),
  endpoint: optionalText,
  credentials: names,
  literal_secrets: names,
  risk_classes: names,
  programs: names,
  file: z.string(),
  hosts: names,
  hostility: list(z.object({ rule: z.string(), confidence: z.string() })),
  unanalysed: list(z.object({ runnable: z.boolean() })),
  details: z.record(z.string(), z.unknown()).default({}),
});

const comparable = z.object({
  skills: z.array(skill),
  plugins: list(plugin),
  settings: list(setting),
});

/** The part of a capability map that a review looks at. */
export type Comparable = z.infer<typeof comparable>;

export interface Baseline {
  file: string;
  map: Comparable;
}

/** Reads an earlier capability map, or the one in a handoff. */
export function readBaseline(path: string, program: string): Baseline {
  const file = mapFileAt(path);
  const unreadable = (cause: string): CommandError =>
    new CommandError(
      'map_unreadable',
      `${file} is not a capability map: ${cause}.\nName a folder that convert wrote, or make a map with: ${program} catalog PATH --out map.json`,
    );

  const text = readInput(file, unreadable);
  let document: unknown;
  try {
    document = JSON.parse(text);
  } catch (error) {
    // The parser's own message quotes the text, which may be any file at all.
    const position = /at position \d+/.exec(messageOf(error))?.[0];
    throw unreadable(`it is not valid JSON${position ? ` ${position}` : ''}`);
  }
  assertReadableVersion(document, file, MAP_VERSION);
  const parsed = comparable.safeParse(document);
  if (parsed.success) return { file, map: parsed.data };
  const key = z.core.toDotPath(parsed.error.issues[0]?.path ?? []);
  throw unreadable(key ? `${key} is missing or of the wrong type` : 'it is not a JSON object');
}

function mapFileAt(path: string): string {
  const folder = basename(path) === HANDOFF_FILE ? dirname(path) : path;
  if (!existsSync(join(folder, HANDOFF_FILE))) return path;
  // A later major version may keep its map elsewhere, and is refused here.
  readHandoff(folder);
  return join(folder, FILES.map);
}
