import type { ToolCallAnalysis, Scope } from '@ouroboros-hermes/hermes-parse';
import { hostPath } from './named-paths.ts';
import { credentialDenial, namesakeDenial, settingDenial, writingRule } from './path-rules.ts';
import { isCredential, isInsideAny, isSetting, type Places } from './places.ts';
import { isInside } from './real-path.ts';
import type { Denial, ToolCall } from './verdict.ts';

// What a command shows of its paths. This is a judgement of its text, not containment.

const MOST_WORDS = 2000;
const WORD_BREAK = /[\s'"`;&|<>(),=[\]{}]+/;
const CHANGE_OF_FOLDER = /(?:^|[\s;&|(])(?:cd|pushd)\s+["']?([^\s"';&|)]+)/g;

/** What stands before a program: an operator or a wrapper, then assignments, then its folder. */
const BEFORE_A_PROGRAM =
  /(?:^|[;&|(`\n]|(?:\(|\s-\w*c|\beval)\s*["']|\b(?:sudo|env|exec|xargs|nohup|uvx|npx|then|do)\s)[ \t]*(?:\w+=\S*[ \t]+)*(?:[\w./~-]*\/)?/;
const ADMINISTRATION = [
  /(?:ooo|ouroboros) +plugin +(?:trust|disable|add|install|remove)\b/,
  /(?:ooo[ -]|ouroboros )hermes +(?:run|resume|chat|gateway|prune|preset)\b/,
  /(?:ooo-hermes|hermes-skill|hermes-cron) +(?:install|uninstall)\b/,
  /hermes +(?:(?:-p|--profile)[ =]\S+ +)?(?:setup|login|logout|model|update|uninstall)\b/,
  /hermes +(?:(?:-p|--profile)[ =]\S+ +)?(?:config|plugins|hooks|mcp|tools|auth|profile) +(?!list|ls|path|check)[a-z]+/,
].map(({ source }) => new RegExp(`${BEFORE_A_PROGRAM.source}(${source})`));

/** Why a command on this machine is refused, or the further scopes that its targets need. */
export function commandRules(
  text: string,
  analysis: ToolCallAnalysis,
  call: ToolCall,
  places: Places,
): (Denial | Scope | undefined)[] {
  const administration = ADMINISTRATION.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
  if (administration) {
    const message = `\`${administration}\` works on the settings or grants of Hermes or Ouroboros, which no grant lets the agent do.`;
    return [{ allowed: false, reason: 'protected_command', scopes: [], message }];
  }
  const expand = (words: string): string =>
    words
      .replace(/\$(?:HERMES_HOME\b|\{HERMES_HOME(?::?-[^}]*)?\})/g, () => places.home)
      .replace(/\$(?:HOME\b|\{HOME\})/g, () => call.userHome)
      .replace(/\$(?:TMPDIR\b|\{TMPDIR\})/g, () => places.temporary);
  const command = expand(text);
  const candidates = locatorIn(command, call);

  const words = [...new Set(command.split(WORD_BREAK))].filter(Boolean);
  const named = words
    .filter((word) => !/^(?:\.{1,2}$|-)/.test(word))
    .slice(0, MOST_WORDS)
    .flatMap((word) => candidates(word.replace(/^@/, '')));
  const changes = analysis.effects.some(
    ({ kind }) => kind === 'file_write' || kind === 'destructive',
  );
  const targets = analysis.targets.map(expand).filter((path) => !path.includes('$'));
  return [
    ...named
      .filter((path) => changes && isSetting(path, places) && !isInsideAny(path, places.reference))
      .map(settingDenial),
    ...named.map((path) => namesakeDenial(path, places)),
    ...named.filter((path) => isCredential(path, places)).map(credentialDenial),
    ...places.credentials
      .filter((file) => named.some((path) => globMatches(path, file)))
      .map(credentialDenial),
    ...targets.map((target) => targetRule(candidates(target), places)),
  ];
}

/** Gives where a path in this command leads, from each folder that the command may be in. */
export function locatorIn(command: string, call: ToolCall): (path: string) => string[] {
  const folders = foldersOf(command, call);
  return (path) => folders.map((cwd) => hostPath(path, { cwd, userHome: call.userHome }));
}

/** The folders that the command may be in. Only a `cd` that opens it is sure to have happened. */
function foldersOf(command: string, call: ToolCall): string[] {
  const folders = [call.cwd];
  for (const { 1: folder = '', index } of command.trim().matchAll(CHANGE_OF_FOLDER)) {
    const next = hostPath(folder, { ...call, cwd: folders.at(-1) ?? call.cwd });
    if (index === 0) folders.pop();
    if (folders.length < 8) folders.push(next);
  }
  return folders;
}

/** A target is taken to be outside the workspace only if it is so from every folder. */
function targetRule(candidates: readonly string[], places: Places): Denial | Scope | undefined {
  const rules = candidates.map((path) => {
    const rule = writingRule(path, places);
    return isOutside(rule) && isScratch(path, places) ? undefined : rule;
  });
  return rules.every(isOutside) ? rules[0] : rules.find((rule) => rule && !isOutside(rule));
}

function isOutside(rule: Denial | Scope | undefined): boolean {
  return typeof rule === 'object' && rule.reason === 'outside_workspace';
}

/** Commands use /tmp freely. The folder there that holds the workspace itself is no scratch space. */
function isScratch(path: string, { workspace }: Places): boolean {
  const top = /^(?:\/private)?\/tmp\/[^/]+/.exec(path)?.[0];
  return top !== undefined && !workspace.some((folder) => isInside(folder, top));
}

function globMatches(glob: string, path: string): boolean {
  if (!/[*?]/.test(glob) || glob.length > path.length * 2) return false;
  const pattern = glob
    .replace(/[^\w*?/]/g, '\\$&')
    .replace(/\?/g, '[^/]')
    .replace(/\*+/g, '[^/]*');
  return new RegExp(`^${pattern}$`).test(path);
}
