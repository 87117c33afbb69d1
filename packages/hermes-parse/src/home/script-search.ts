import { basename, dirname, isAbsolute, join, resolve, sep } from 'node:path';
import { decodeText, looksBinary } from '../files/decode-text.ts';
import type { FileBytes, GuardedReader } from '../files/guarded-reader.ts';
import { isSecretFile, isWithin } from '../files/paths.ts';
import { LIMITS, ourLimit } from '../limits.ts';
import { splitHome } from './hermes-home.ts';
import { type ScriptName, scriptNamesIn } from './script-names.ts';

export interface ScriptPlaces {
  /** The profile's folder. */
  home: string;
  userHome: string;
  /** The folders outside which nothing is opened. */
  within: readonly string[];
}

export interface FoundScript extends FileBytes {
  /** Absolute. */
  path: string;
  /** Undefined for a binary. */
  text: string | undefined;
}

const SCRIPT_NAME = /\.(?:sh|bash|zsh|py|[cm]?[jt]s|rb|pl|php|lua|ps1|bat|cmd|jar)$/i;
/** Longer than any system takes. */
const NO_PATH = /\0|(?:^|\/)[^/]{250}|^.{1000}/s;

/** Finds the scripts inside a home that a command or a script runs, sources or imports, and theirs in turn. */
export class ScriptSearch {
  readonly scripts: FoundScript[] = [];
  /** The scripts that were named but not read. */
  readonly gaps: { path: string; reason: string }[] = [];

  readonly #seen = new Set<string>();
  /** For each name, the folders that hold it and that a path may start from. */
  readonly #holders = new Map<string, Set<string>>();
  readonly #starts = new Set<string>();
  readonly #bounds: string[];

  /** @param starts Further folders that a path may start from, as written. */
  constructor(
    private readonly reader: GuardedReader,
    private readonly places: ScriptPlaces,
    starts: readonly string[] = [],
  ) {
    const { home, within } = places;
    this.#bounds = within.flatMap((folder) => [folder, reader.stat(folder)?.realPath ?? folder]);
    for (const start of ['.', 'scripts', ...starts].filter((each) => !NO_PATH.test(each)))
      for (const folder of this.#spellings(start)) this.#startFrom(resolve(home, folder));
  }

  /** @param file The script that `text` is, if it is no command. */
  follow(text: string, file?: string): this {
    if (file !== undefined) this.#seen.add(file);
    this.#read(text, file);
    // The loop also visits what it adds.
    for (const script of this.scripts) this.#read(script.text ?? '', script.status.realPath);
    return this;
  }

  #read(text: string, file: string | undefined): void {
    // Hermes is trusted, and every upgrade would be a change.
    const checkout = join(splitHome(this.places.home).root, 'hermes-agent');
    if (file !== undefined && isWithin(checkout, file)) return;
    const folder = file === undefined ? this.places.home : dirname(file);
    this.#startFrom(folder);
    const packages = new Set(file === undefined ? [] : this.#packagesOf(file));
    const tried = new Set<string>();
    for (const name of scriptNamesIn(text)) {
      const key = JSON.stringify(name);
      if (NO_PATH.test(name.path) || tried.has(key)) continue;
      tried.add(key);
      const paths = this.#pathsOf(name.path, folder);
      if (name.isModule)
        paths.push(
          ...[...packages, ...ownRoot(folder, name.path)].map((root) => join(root, name.path)),
        );
      for (const path of paths.flatMap((each) => this.#matching(each))) {
        if (isWithin(checkout, path) && (file !== undefined || name.isModule)) continue;
        // A script's other paths are none of our business, but a command may name a link into the home.
        if (!this.#isInside(path) && file !== undefined) continue;
        if (/^python[\d.]*$/.test(basename(path)))
          for (const each of this.#packagesOf(path)) packages.add(each);
        else this.#visit(path, name);
      }
    }
  }

  #visit(path: string, { isRun, mayBeFolder }: ScriptName): void {
    const status = this.reader.stat(path);
    if (status?.kind === 'directory' && mayBeFolder) this.#startFrom(path);
    if (status?.kind !== 'file' || this.#seen.has(status.realPath)) return;
    if (isSecretFile(path) || isSecretFile(status.realPath)) return;
    // A log or a database that is named changes daily, and a runtime is no script.
    const isScript =
      SCRIPT_NAME.test(path) || ((isRun || status.executable) && status.size <= LIMITS.fileBytes);
    if (!isScript || !(this.#isInside(path) || this.#isInside(status.realPath))) return;
    this.#seen.add(status.realPath);

    if (!this.#isInside(status.realPath)) {
      this.gaps.push({
        path,
        reason: 'It is a link that leaves the home, so it was not followed.',
      });
    } else if (this.scripts.length < LIMITS.scripts) {
      const file = this.reader.readBytes(path);
      if (!file.ok) return void this.gaps.push({ path, reason: file.reason });
      const text = looksBinary(file.bytes) ? undefined : decodeText(file.bytes).text;
      this.scripts.push({ ...file, path, text });
    } else {
      const reason = `It is past ${ourLimit(LIMITS.scripts, 'scripts for one setting or job')}, so it was not read.`;
      this.gaps.push({ path, reason });
      this.reader.report(path, { code: 'too_many_scripts', severity: 'warning', message: reason });
    }
  }

  #isInside(path: string): boolean {
    return this.#bounds.some((bound) => isWithin(bound, path));
  }

  #startFrom(folder: string): void {
    if (this.#starts.has(folder) || !this.#isInside(folder)) return;
    this.#starts.add(folder);
    for (const { name } of this.reader.list(folder) ?? [])
      this.#holders.set(name, (this.#holders.get(name) ?? new Set()).add(folder));
  }

  /** What follows a variable that we do not know may start from any folder that we do. */
  #pathsOf(written: string, folder: string): string[] {
    const spellings = this.#spellings(written);
    const tail = written.replace(/^.*(?:\}|\$\w+)/, '').replace(/^(?:\.?\/)+/, '');
    const [first = ''] = tail.split('/');
    const starts = /^\.\.$|\*\./.test(first) ? [folder] : (this.#holders.get(first) ?? []);
    return [
      ...spellings.filter((path) => isAbsolute(path)).map((path) => resolve(path)),
      ...[...starts].map((start) => resolve(start, tail)),
    ];
  }

  /** `~/.hermes` also stands for the home, of which this may be a copy. */
  #spellings(written: string): string[] {
    const { home, userHome } = this.places;
    const path = written
      .replace(/^\$(?:HERMES_HOME|\{(?:env:)?HERMES_HOME(?::-[^}]*)?\})(?=\/|$)/, () => home)
      .replace(/^(?:~|\$HOME|\$\{(?:env:)?HOME\}|\$\{userHome\})(?=\/|$)/, () => userHome);
    const inHome = /(?:^|\/)\.hermes(\/.*|)$/.exec(path)?.[1];
    return inHome === undefined ? [path] : [path, join(splitHome(home).root, inHome)];
  }

  /** The files that a wildcard in a path's last part stands for. */
  #matching(path: string): string[] {
    const [start = '', ...rest] = basename(path).split('*');
    const [folder, end] = [dirname(path), rest.at(-1)];
    if (end === undefined) return [path];
    const entries = this.#isInside(folder) ? (this.reader.list(folder) ?? []) : [];
    return entries.flatMap(({ name }) =>
      name.startsWith(start) && name.endsWith(end) ? join(folder, name) : [],
    );
  }

  /** Where a program in a virtual environment's `bin` finds its modules. */
  #packagesOf(program: string): string[] {
    const library = join(program, '..', '..', 'lib');
    if (basename(dirname(program)) !== 'bin' || !this.#isInside(library)) return [];
    return this.#matching(join(library, 'python*')).map((each) => join(each, 'site-packages'));
  }
}

/** The folder above the package that a module lies in, if `path` leads into that package. */
function ownRoot(folder: string, path: string): string[] {
  const parts = folder.split(sep);
  const at = parts.lastIndexOf(path.split('/')[0] ?? '');
  return at > 0 ? [parts.slice(0, at).join(sep)] : [];
}
