import type { ToolCallAnalysis, Scope } from '@ouroboros-hermes/hermes-parse';
import { hostPath } from './named-paths.ts';
import { credentialDenial, settingDenial, writingRule } from './path-rules.ts';
import { isCredential, isSetting, type Places } from './places.ts';
import { isInside } from './real-path.ts';
import type { Denial, ToolCall } from './verdict.ts';

// What a command shows of its paths. This is a judgement of its text, not containment.

const MOST_WORDS = 2000;
const WORD_BREAK = /[\s'"`;&|<>(),=[\]{}]+/;
const CHANGE_OF_FOLDER = /(?:^|[\s;&|(])(?:cd|pushd)\s+["']?([^\s"';&|)]+)/g;
const ADMINISTRATION = new RegExp(
  String.raw`(?:^|[;&|(\x60\n"']|\b(?:sudo|env|exec|xargs|nohup|uvx|npx|-m)\s)\s*(?:\w+=\S*\s+)*(?:[\w./~-]*/)?(` +
    [
      String.raw`(?:ooo|ouroboros)\s+plugin\s+(?:trust|disable|add|install|remove)`,
      String.raw`(?:ooo[ -]|ouroboros )hermes\s+(?:run|resume|chat|gateway|prune)`,
      String.raw`hermes\s+(?:(?:-p|--profile)[ =]\S+\s+)?(?:setup|login|logout|model|update|uninstall|(?:config|plugins|hooks|mcp|tools|auth|profile)\s+(?!(?:list|ls|path|check|--help|-h)\b)[a-z]+)`,
    ].join('|') +
    String.raw`)\b`,
);

/** Why a command on this machine is refused, or the further scopes that its targets need. */
export function commandRules(
  text: string,
  analysis: ToolCallAnalysis,
  call: ToolCall,
  places: Places,
): (Denial | Scope | undefined)[] {
  const administration = ADMINISTRATION.exec(text)?.[1];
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
  const folders = foldersOf(command, call);
  const candidates = (path: string): string[] =>
    folders.map((cwd) => hostPath(path, { cwd, userHome: call.userHome }));

  const words = [...new Set(command.split(WORD_BREAK))].filter(Boolean);
  const named = words
    .filter((word) => /[./~]/.test(word) && !/^\.{1,2}$/.test(word))
    .slice(0, MOST_WORDS)
    .flatMap((word) => candidates(word.replace(/^@/, '')));
  const changes = analysis.effects.some(
    ({ kind }) => kind === 'file_write' || kind === 'destructive',
  );
  const targets = analysis.targets.map(expand).filter((path) => !path.includes('$'));
  return [
    ...named.filter((path) => changes && isSetting(path, places)).map(settingDenial),
    ...named.filter((path) => isCredential(path, places)).map(credentialDenial),
    ...targets.map((target) => targetRule(candidates(target), places)),
  ];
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
