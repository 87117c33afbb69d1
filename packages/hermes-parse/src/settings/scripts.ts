import { basename, join, resolve } from 'node:path';
import { analyseScript } from '../effects/analyse.ts';
import { RISK_CLASSES, riskClassesOf } from '../effects/risk-classes.ts';
import { mergeAnalyses } from '../effects/scan/findings.ts';
import { languageOf } from '../effects/skill/file-kinds.ts';
import { decodeText, looksBinary } from '../files/decode-text.ts';
import type { GuardedReader } from '../files/guarded-reader.ts';
import { isSecretFile, isWithin } from '../files/paths.ts';
import { sha256 } from '../files/sha256.ts';
import { splitHome } from '../home/hermes-home.ts';
import { LIMITS } from '../limits.ts';
import { type Setting, type SettingDraft, UNANALYSED, withoutCommand } from './setting.ts';

/** Where the paths in a setting's command start. */
interface ScriptPlaces {
  /** The profile's folder. */
  home: string;
  userHome: string;
}

const WORD = /(?:'[^']*'|"[^"]*"|\\.|[^\s'"\\;&|()<>`=])+/g;
const SCRIPT_NAME = /\.(?:sh|bash|zsh|py|[cm]?[jt]s|rb|pl|php|lua|ps1|bat|cmd|jar)$/i;
const INTERPRETER = /^(?:\.|source|(?:ba|z|da)?sh|python[\d.]*|node|deno|bun|ruby|perl|php)$/;

/** Makes the scripts inside the home that a setting's command names a part of the setting. */
export function withScripts(
  reader: GuardedReader,
  draft: SettingDraft,
  places: ScriptPlaces,
): Omit<Setting, 'profile' | 'file'> {
  const setting = withoutCommand(draft);
  const files = scriptsIn(reader, draft, places).flatMap((path) => {
    const file = reader.readBytes(path);
    return file.ok ? { ...file, path: reader.relative(path) } : [];
  });
  if (files.length === 0) return setting;
  const read = files.flatMap(({ path, bytes }) => {
    const text = looksBinary(bytes) ? undefined : decodeText(bytes).text;
    return text !== undefined && languageOf(path, text) ? analyseScript(text, path) : [];
  });
  const analysis = mergeAnalyses(read);
  const classes = new Set([...setting.riskClasses, ...riskClassesOf(analysis)]);
  const isOpen = read.length < files.length || analysis.unanalysed.some(({ runnable }) => runnable);
  const secrets = analysis.variables.filter(({ secret }) => secret).map(({ name }) => name);
  return {
    ...setting,
    riskClasses: RISK_CLASSES.filter((name) => name !== 'read_only_guidance' && classes.has(name)),
    hosts: [...new Set([...setting.hosts, ...analysis.hosts.map(({ name }) => name)])],
    credentials: [...new Set([...setting.credentials, ...secrets])],
    hostility: [
      ...setting.hostility,
      ...analysis.hostility.map(({ rule, confidence }) => ({ rule, confidence })),
    ],
    unanalysed: isOpen ? [UNANALYSED] : setting.unanalysed,
    scripts: files.map(({ path, bytes, status }) => ({
      path,
      sha256: sha256(bytes),
      executable: status.executable,
    })),
  };
}

function scriptsIn(
  reader: GuardedReader,
  { command = '', workdir }: SettingDraft,
  places: ScriptPlaces,
): string[] {
  const { home } = places;
  const root = reader.stat(splitHome(home).root)?.realPath ?? home;
  const starts = [home, join(home, 'scripts'), ...spellings(workdir ?? '.', [home], places)];
  const outer = wordsOf(command);
  // `sh -c` takes a command as one word.
  const words = [...outer, ...outer.filter((word) => /\s/.test(word)).flatMap(wordsOf)];
  const found = words.flatMap((word, index) =>
    spellings(word, starts, places).filter((path) => {
      const status = /^[^\0]{1,250}$/.test(word) ? reader.stat(path) : undefined;
      if (
        status?.kind !== 'file' ||
        !isWithin(root, status.realPath) ||
        isSecretFile(status.realPath)
      )
        return false;
      // A log or a database that the command names changes daily, and a runtime is no script.
      const isRun = status.executable || INTERPRETER.test(basename(words[index - 1] ?? ''));
      return SCRIPT_NAME.test(path) || (isRun && status.size <= LIMITS.fileBytes);
    }),
  );
  return [...new Set(found)];
}

function wordsOf(command: string): string[] {
  return (command.match(WORD) ?? []).map((word) =>
    word.replace(
      /'([^']*)'|"([^"]*)"|\\(.)/g,
      (_, ...parts: (string | undefined)[]) => parts[0] ?? parts[1] ?? parts[2] ?? '',
    ),
  );
}

/** The files that a word may mean. `~/.hermes` also stands for the home, of which this may be a copy. */
function spellings(
  word: string,
  starts: readonly string[],
  { home, userHome }: ScriptPlaces,
): string[] {
  const path = word
    .replace(/^\$(?:HERMES_HOME|\{(?:env:)?HERMES_HOME(?::-[^}]*)?\})(?=\/|$)/, () => home)
    .replace(/^(?:~|\$HOME|\$\{(?:env:)?HOME\}|\$\{userHome\})(?=\/|$)/, () => userHome);
  const inHome = /\/\.hermes(\/.*|)$/.exec(path)?.[1];
  return [
    ...starts.map((start) => resolve(start, path)),
    ...(inHome === undefined ? [] : [join(splitHome(home).root, inHome)]),
  ];
}
