import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { CommandContext } from '@ouroboros-hermes/core';
import { CommandError } from '@ouroboros-hermes/core/errors';
import { resolveUserPath } from '@ouroboros-hermes/core/host/host';
import { HANDOFF_FILE, isHandoffFolder } from '@ouroboros-hermes/core/output/handoff-folder';
import type { Diagnostic, Skill } from '@ouroboros-hermes/hermes-parse';
import { versionFault } from '@ouroboros-hermes/hermes-parse/home/choose-release';
import { defaultHermesHome } from '@ouroboros-hermes/hermes-parse/home/hermes-home';
import { resolveSkill } from '@ouroboros-hermes/hermes-parse/skills/resolve-skill';
import { scanSkills, type SkillScan } from '@ouroboros-hermes/hermes-parse/skills/scan-skills';
import type { HermesPlugin, Setting } from '@ouroboros-hermes/hermes-parse/surfaces';
import { openCache, rememberFrontmatter } from '../cache/cache.ts';
import type { Store } from '../cache/store.ts';
import { movedSkillFolder } from './moved-skill.ts';

export interface Target {
  /** A path, or the name of a skill or a plugin; the user's Hermes home when absent. */
  target: string | undefined;
  /** Where to look a name up. */
  from: string | undefined;
  hermesVersion: string | undefined;
  noCache?: boolean;
}

type Scanner = (path: string) => SkillScan;

/** What the user means. */
export interface Selection {
  scan: SkillScan;
  skills: Skill[];
  plugins: HermesPlugin[];
  settings: Setting[];
  /** One skill or plugin was picked out, so the rest of the scan is not of interest. */
  isNarrowed: boolean;
  diagnostics: Diagnostic[];
  /** Absolute. */
  filesRead: string[];
  cache?: Store | undefined;
}

const WHAT_TO_NAME =
  "Name a Hermes home, a repository of skills, a skill folder or a SKILL.md, or a plugin's folder.";
const STANDS_FOR_ITS_FOLDER = /^(?:plugin\.(?:ya?ml|js|json)|mcp\.json|HOOK\.yaml|config\.yaml)$/;

export async function select(input: Target, context: CommandContext): Promise<Selection> {
  const cache = input.noCache ? undefined : openCache(context.host);
  return { ...(await find(input, scanner(input.hermesVersion, cache, context), context)), cache };
}

async function find(
  { target, from }: Target,
  scan: Scanner,
  context: CommandContext,
): Promise<Selection> {
  // Most often a shell variable that was not set.
  if (target === '') throw new CommandError('usage', `The path or name is empty. ${WHAT_TO_NAME}`);
  if (target === undefined)
    return whole(scanOrThrow(from ?? defaultHermesHome(context.host), scan), context);
  if (from !== undefined) return byName(target, [scanOrThrow(from, scan)], context);

  const path = resolveUserPath(target, context.host);
  const moved = movedSkillFolder(path);
  if (moved !== undefined) return inPlaceOf(target, scanOrThrow(moved, scan));
  const isPath = existsSync(path) || /^(?:[/~]|\.\.?\/)/.test(target);
  if (!isPath) return byName(target, usualPlaces(scan, context), context);
  const meansFolder = STANDS_FOR_ITS_FOLDER.test(basename(path)) && existsSync(path);
  return whole(scanOrThrow(meansFolder ? dirname(path) : path, scan), context);
}

/** The note goes on the skill too, which keeps it when it is picked out alone. */
function inPlaceOf(target: string, found: SkillScan): Selection {
  const note: Diagnostic = {
    code: 'skill_moved',
    severity: 'warning',
    file: 'SKILL.md',
    message: `${target} does not exist. This is the skill of that name in ${dirname(found.root)}.`,
  };
  const skills = found.skills.map((skill) => ({
    ...skill,
    diagnostics: [note, ...skill.diagnostics],
  }));
  return skillsOf({ ...found, skills, diagnostics: [note, ...found.diagnostics] });
}

/** Lazily, so that a hit in this folder spares a scan of the home. */
function* usualPlaces(scan: Scanner, context: CommandContext): Generator<SkillScan> {
  const { workdir } = context.host;
  if (['skills', 'plugins'].some((name) => existsSync(join(workdir, name)))) yield scan(workdir);
  yield scan(defaultHermesHome(context.host));
}

/** A tree of skills alone never loads the code that reads plugins. */
async function whole(found: SkillScan, context: CommandContext): Promise<Selection> {
  if (!found.mayHoldSurfaces) return skillsOf(found);
  return (await import('./select-plugins.ts')).withSurfaces(skillsOf(found), context);
}

function skillsOf(found: SkillScan): Selection {
  const { skills, diagnostics, filesRead } = found;
  return {
    scan: found,
    skills,
    plugins: [],
    settings: [],
    isNarrowed: false,
    diagnostics,
    filesRead,
  };
}

async function byName(
  name: string,
  scans: Iterable<SkillScan>,
  context: CommandContext,
): Promise<Selection> {
  const searched: string[] = [];
  for (const found of scans) {
    const resolution = resolveSkill(found, name);
    if (resolution.status === 'ambiguous') {
      const ids = resolution.candidates.map(({ id }) => `\n  ${id}`).join('');
      throw new CommandError(
        'skill_ambiguous',
        `"${name}" fits several skills in ${found.root}. Name one of:${ids}`,
      );
    }
    if (resolution.status === 'found') return narrowedTo(resolution.skill, found);
    const tree = await whole(found, context);
    if (tree.plugins.length > 0) {
      const { narrowedToPlugin, pluginNamed } = await import('./select-plugins.ts');
      const plugin = pluginNamed(name, tree);
      if (plugin) return narrowedToPlugin(plugin, tree);
    }
    searched.push(found.root);
  }
  throw new CommandError(
    'path_not_found',
    `"${name}" is not a path here, nor a skill or a plugin in ${searched.join(' or ')}.\n${WHAT_TO_NAME} To list skills and their names: ${context.program} inspect PATH`,
  );
}

/** The skill's own folder becomes the inspected tree, so that no link reaches into the rest of a home. */
export function narrowedTo(skill: Skill, found: SkillScan): Selection {
  const confined = { ...skill, tree: { ...skill.tree, boundary: realpathSync(skill.folder) } };
  return {
    ...skillsOf(found),
    skills: [confined],
    isNarrowed: true,
    diagnostics: skill.diagnostics,
  };
}

function scanOrThrow(path: string, scan: Scanner): SkillScan {
  const found = scan(path);
  if (found.kind === 'missing')
    throw new CommandError('path_not_found', `${path} does not exist.\n${WHAT_TO_NAME}`);

  const hasFailed =
    found.kind === 'unrecognised' || (found.kind === 'skill' && found.skills.length === 0);
  const refusal = found.diagnostics.find(({ severity }) => severity !== 'info');
  if (hasFailed && refusal)
    throw new CommandError(
      'unreadable_input',
      `${join(found.root, refusal.file)}: ${refusal.message}`,
    );
  if (hasFailed)
    throw new CommandError(
      'nothing_to_inspect',
      `${path} holds nothing of Hermes.\n${WHAT_TO_NAME}`,
    );
  return found;
}

function scanner(
  hermesVersion: string | undefined,
  cache: Store | undefined,
  { host, progress }: CommandContext,
): Scanner {
  const fault = hermesVersion === undefined ? undefined : versionFault(hermesVersion);
  if (fault) throw new CommandError('usage', `--hermes-version: ${fault}`);
  return (path) =>
    scanSkills(path, {
      hermesVersion,
      env: host.env,
      userHome: host.userHome,
      workdir: host.workdir,
      remember: cache && rememberFrontmatter(cache),
      skipFolder: (folder, entries) =>
        entries.some(({ name }) => name === HANDOFF_FILE) && isHandoffFolder(folder),
      onProgress: (done, total) => progress.update(`Reading skills: ${done} of ${total}`),
    });
}
