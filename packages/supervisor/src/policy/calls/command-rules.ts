import type { ToolCallAnalysis } from '@ouroboros-hermes/hermes-parse';
import { isExecutable, isFolder } from '../../system/files.ts';
import {
  credentialRefusal,
  namesakeRulings,
  policyRefusal,
  settingRefusal,
  writingRulings,
} from './path-rules.ts';
import { isCredential, isHomeProgram, isInsideAny, isSetting, type Places } from '../places.ts';
import { isInside } from '../../system/real-path.ts';
import type { ResolvedCall } from './resolve.ts';
import { denial, type Ruling } from '../../terms/verdict.ts';

// What a command shows of its paths. This is a judgement of its text, not containment.

const MOST_WORDS = 2000;
const WORD_BREAK = /[\s'"`;&|<>(),=[\]{}]+/;

/** What stands before a program: an operator or a wrapper, then assignments, then its folder. */
const BEFORE_A_PROGRAM =
  /(?:^|[;&|(`\n]|(?:\(|\s-\w*c|\beval)\s*["']|\b(?:sudo|env|exec|xargs|nohup|uvx|npx|then|do)\s)[ \t]*(?:\w+=\S*[ \t]+)*(?:[\w./~-]*\/)?/;
const ADMINISTRATION = [
  /(?:ooo|ouroboros) +plugin +(?:trust|disable|add|install|remove)\b/,
  /(?:ooo[ -]|ouroboros )hermes +(?:run|resume|chat|answer|gateway|prune|preset|runtime|undo)\b/,
  /(?:ooo[ -]|ouroboros )hermes +schedule +(?!list\b)\S+/,
  /systemctl +[\w =-]{0,80}(?:start|stop|able|mask|edit|kill)[\w =-]{0,80} ooo-hermes-\w+/,
  /(?:ooo|ouroboros) +(?:setup|config +(?:set|backend|undo))\b/,
  /(?:ooo-hermes|hermes-skill|hermes-cron) +(?:install|uninstall)\b/,
  /hermes +(?:(?:-p|--profile)[ =]\S+ +)?(?:setup|login|logout|model|update|uninstall|vault)\b/,
  /hermes +(?:(?:-p|--profile)[ =]\S+ +)?(?:config|plugins|hooks|mcp|tools|auth|profile|pm|secrets|connectors) +(?!list|ls|path|check|accounts)[a-z]+/,
].map(({ source }) => new RegExp(`${BEFORE_A_PROGRAM.source}(${source})`));

/** What the rules say of a command on this machine. */
export function commandRulings(
  command: string,
  call: ResolvedCall,
  analysis: ToolCallAnalysis,
  places: Places,
): Ruling[] {
  const administration = ADMINISTRATION.map((pattern) => pattern.exec(command)?.[1]).find(Boolean);
  if (administration) {
    const message = `\`${administration}\` works on the settings or grants of Hermes or Ouroboros, which no grant lets the agent do.`;
    return [{ kind: 'refused', denial: denial('protected_command', message) }];
  }
  const words = [...new Set(command.split(WORD_BREAK))].filter(Boolean);
  const named = words
    .filter((word) => !/^(?:\.{1,2}$|-)/.test(word))
    .slice(0, MOST_WORDS)
    .flatMap((word) => call.locate(word.replace(/^@/, '')));
  const changes = analysis.effects.some(
    ({ kind }) => kind === 'file_write' || kind === 'destructive',
  );
  // A command names these in order to run them, so only its targets tell of a change.
  const isRun = (path: string): boolean =>
    isInsideAny(path, places.reference) || (isHomeProgram(path, places) && isExecutable(path));
  const targets = analysis.targets.map(call.expand).filter((path) => !path.includes('$'));
  return [
    ...named
      .filter((path) => changes && isSetting(path, places) && !isRun(path))
      .map(settingRefusal),
    ...named.filter((path) => changes && places.policies?.includes(path)).map(policyRefusal),
    ...named.flatMap((path) => namesakeRulings(path, places)),
    ...named.filter((path) => isCredential(path, places)).map(credentialRefusal),
    ...places.credentials
      .filter((file) => named.some((path) => globReaches(path, file)))
      .map(credentialRefusal),
    ...targets.flatMap((target) => targetRulings(call.locate(target), places)),
  ];
}

/** A target is taken to be outside the workspace only if it is so from every folder. */
function targetRulings(candidates: readonly string[], places: Places): Ruling[] {
  const rulings = candidates.flatMap((path) =>
    writingRulings(path, places).filter(
      ({ kind }) => kind !== 'outside' || !isScratch(path, places),
    ),
  );
  const others = rulings.filter(({ kind }) => kind !== 'outside');
  return rulings.length - others.length === candidates.length ? rulings : others;
}

/** Commands use /tmp freely. The folder there that holds the workspace itself is no scratch space. */
function isScratch(path: string, { workspace }: Places): boolean {
  const top = /^(?:\/private)?\/tmp\/[^/]+/.exec(path)?.[0];
  return top !== undefined && !workspace.some((folder) => isInside(folder, top));
}

/** Whether a glob matches a path or, if that is a folder, something in it. */
function globReaches(glob: string, path: string): boolean {
  if (!/[*?]/.test(glob)) return false;
  const start = glob.split('/', path.split('/').length).join('/');
  if (start.length > path.length * 2) return false;
  const pattern = start
    .replace(/[^\w*?/]/g, '\\$&')
    .replace(/\?/g, '[^/]')
    .replace(/\*+/g, '[^/]*');
  return new RegExp(`^${pattern}$`).test(path) && (start === glob || isFolder(path));
}
