import type { HermesRelease } from '../../home/releases.ts';
import { basename, join, posix, relative } from 'node:path';
import { type Diagnostic, isUnread } from '../../diagnostic.ts';
import { analyseInstructions, analyseScript, analyseToolsets } from '../../effects/analyse.ts';
import { certaintyOf } from '../../effects/certainty.ts';
import { analyseSkill } from '../../effects/skill/analyse-skill.ts';
import { scriptLanguage } from '../../effects/skill/file-kinds.ts';
import { NOT_TEXT } from '../../files/decode-text.ts';
import type { GuardedReader } from '../../files/guarded-reader.ts';
import { isWithin, withSlashes } from '../../files/paths.ts';
import { sha256 } from '../../files/sha256.ts';
import type { HermesConfig } from '../../home/config.ts';
import { ScriptSearch } from '../../home/script-search.ts';
import { resolveBundle } from '../../skills/bundles.ts';
import { projectSkills, resolveSkill } from '../../skills/resolve-skill.ts';
import type { SkillScan } from '../../skills/scan-skills.ts';
import { loadSkillFiles } from '../../skills/skill-files.ts';
import type { Skill } from '../../skills/skill.ts';
import type { Automation } from '../automation.ts';
import { blockedDirective } from '../jobs/prompt-screen.ts';
import { readJobScript, type ScriptFile } from '../script.ts';
import { type Equipment, equipmentOf, type Platform } from '../toolsets.ts';
import { type Conduct, conductOf, type Risk, riskOf, unread } from './risk.ts';

/** A file that an automation depends on, exactly as it was analysed. */
export interface ReviewedFile {
  /** Where it belongs in a Hermes home. */
  path: string;
  /** Absolute. */
  origin: string;
  bytes: Uint8Array;
  executable: boolean;
}

export interface SkillLink {
  name: string;
  /** Hermes skips a `missing`, `ambiguous` or `refused` one, and still runs the job. */
  status: 'found' | 'missing' | 'ambiguous' | 'refused' | 'no_home' | 'unread';
  /** The files of the skills of its name that lose to it. */
  hides?: string[];
  /** The bundle that brings it in. */
  bundle?: string;
  /** Absolute. */
  folder?: string;
  /** Its folder among the reviewed files. */
  copy?: string;
  /** What in its text makes Hermes's injection screen end a cron run. */
  blockedFor?: string;
}

export interface ProfilePlace {
  home: string | undefined;
  userHome: string;
  config: HermesConfig | undefined;
  release: HermesRelease;
  /** The home's skills, and this profile's name among them. */
  library: { scan: () => SkillScan; profile: string };
}

interface Resolved {
  links: SkillLink[];
  conduct: Conduct[];
}

interface Kit extends Equipment {
  /** The share of the toolsets that the automation lists itself. */
  own: Conduct[];
  risk: Risk;
}

/** One profile's scripts, skills and tools. Each is read and analysed once, however many use it. */
export class ProfileResources {
  readonly files = new Map<string, ReviewedFile>();
  readonly leftOut = new Map<string, string>();
  readonly filesRead: string[] = [];

  readonly prompt = remember((text) => conductOf(analyseInstructions(text, 'prompt')));
  readonly script = remember((name) => this.reviewScript(name));
  readonly skills = remember((name) => this.resolve(name));
  private readonly toolset = remember((name) =>
    conductOf(analyseToolsets([name], 'enabled_toolsets')),
  );
  private readonly project = remember((workdir) => {
    const { scan, profile } = this.place.library;
    const skills = projectSkills(scan(), profile, workdir);
    return {
      names: skills.map(({ name }) => name),
      conduct: skills.map((skill) => conductOf(analyseSkill(loadSkillFiles(skill).content))),
    };
  });
  private readonly kits = new Map<string, Kit>();

  constructor(
    private readonly reader: GuardedReader,
    readonly place: ProfilePlace,
  ) {}

  equipment(job: Automation): Kit {
    const hasAgent = !job.noAgent && !job.noTools && job.firesJob === undefined;
    if (!hasAgent) return { toolsets: [], mcpServers: [], own: [], risk: riskOf([]) };
    return this.kit(job.kind === 'webhook' ? 'webhook' : 'cron', job.toolsets);
  }

  kit(platform: Platform, own: readonly string[]): Kit {
    const key = JSON.stringify([platform, own]);
    const known = this.kits.get(key);
    if (known) return known;
    const { toolsets, mcpServers } = equipmentOf(
      platform,
      own,
      this.place.config,
      this.place.release,
    );
    const ofServers = (names: string[]): Conduct[] =>
      names.map((name) => this.toolset(`mcp-${name}`));
    const tools = toolsets.map(this.toolset);
    const listed = [...tools, ...ofServers(mcpServers.filter((name) => own.includes(name)))];
    const kit = {
      toolsets,
      mcpServers,
      own: own.length > 0 ? listed : [],
      risk: riskOf([...tools, ...ofServers(mcpServers)]),
    };
    this.kits.set(key, kit);
    return kit;
  }

  /** The skills of a trusted project around the folder, which an agent that works there can load. */
  projectAt(workdir: string | undefined): { names: string[]; conduct: Conduct[] } {
    const { config } = this.place;
    if (workdir === undefined || !config?.skills.trustedProjects.length)
      return { names: [], conduct: [] };
    return this.project(workdir);
  }

  keep(file: ReviewedFile): void {
    this.files.set(file.path, file);
  }

  private reviewScript(name: string): { file: ScriptFile; conduct: Conduct[] } {
    const file = readJobScript(this.reader, this.place.home, name, this.place.userHome);
    if (file.status !== 'found') return { file, conduct: [unread('script', file.note.message)] };

    const { home = '', userHome } = this.place;
    const real = (path: string): string => this.reader.stat(path)?.realPath ?? path;
    const [folder, own] = [real(join(home, 'scripts')), file.file];
    const places = { home, userHome, within: [home, folder] };
    const { scripts, gaps } = new ScriptSearch(this.reader, places).follow(
      own.text,
      own.status.realPath,
    );
    const placeOf = (path: string): string => {
      if (isWithin(folder, path)) return posix.join('scripts', withSlashes(relative(folder, path)));
      return withSlashes(relative(isWithin(real(home), path) ? real(home) : home, path));
    };
    const language = file.interpreter === 'bash' ? 'shell' : file.note ? undefined : 'python';
    const conduct = [own, ...scripts].map(({ text, bytes, status }, index): Conduct => {
      const path = placeOf(status.realPath);
      this.keep({ path, origin: status.realPath, bytes, executable: status.executable });
      const done =
        text === undefined
          ? unread(path, NOT_TEXT)
          : conductOf(
              analyseScript(text, path, index === 0 ? language : scriptLanguage(path, text)),
            );
      return { ...done, digests: [sha256(bytes)] };
    });
    conduct.push(...gaps.map(({ path, reason }) => unread(placeOf(path), reason)));
    return { file, conduct };
  }

  private resolve(name: string): Resolved {
    const { home, library } = this.place;
    if (home === undefined)
      return {
        links: [{ name, status: 'no_home' }],
        conduct: [unread(name, 'The store is outside a Hermes home, so its skills are unknown.')],
      };
    const scan = library.scan();
    const bundle = resolveBundle(scan, name, library.profile);
    if (!bundle) return this.resolveSkill(name);

    const origin = join(scan.root, bundle.file);
    const file = this.reader.readBytes(origin);
    if (file.ok)
      this.keep({
        path: `skill-bundles/${basename(origin)}`,
        origin,
        bytes: file.bytes,
        executable: false,
      });
    const members = bundle.members.map(({ reference }) => this.resolveSkill(reference));
    return {
      links: members.flatMap(({ links }) =>
        links.map((link) => ({ ...link, bundle: bundle.name })),
      ),
      conduct: [
        {
          ...conductOf(analyseInstructions(bundle.instruction, bundle.file)),
          digests: [sha256(bundle.instruction)],
        },
        ...members.flatMap(({ conduct }) => conduct),
      ],
    };
  }

  private resolveSkill(name: string): Resolved {
    const { scan, profile } = this.place.library;
    // `/name` is the skill's slash command, which Hermes takes as well.
    const found = resolveSkill(scan(), name.replace(/^\/(?=[^/]+$)/, ''), profile);
    const gap = found.status === 'missing' && gapFor(name, scan());
    if (gap)
      return { links: [{ name, status: 'unread' }], conduct: [unread(gap.file, gap.message)] };
    if (found.status !== 'found') return { links: [{ name, status: found.status }], conduct: [] };
    const { skill } = found;
    if (!skill.hermesView.loads) return { links: [{ name, status: 'refused' }], conduct: [] };
    const { conduct, ...review } = this.reviewSkill(skill);
    const hides = scan()
      .skills.filter(({ hermesView }) => hermesView.hiddenBy.includes(skill.id))
      .map(({ file }) => this.reader.relative(file));
    return {
      links: [{ name, status: 'found', folder: skill.folder, hides, ...review }],
      conduct: [conduct],
    };
  }

  private reviewSkill(skill: Skill): Pick<SkillLink, 'copy' | 'blockedFor'> & { conduct: Conduct } {
    const { files, leftOut, content, filesRead } = loadSkillFiles(skill);
    this.filesRead.push(...filesRead);
    const own = join(this.place.home ?? '', 'skills');
    const place =
      basename(skill.file) === 'SKILL.md' ? skill.folder : skill.file.replace(/\.md$/, '');
    const folder = isWithin(own, place)
      ? posix.join('skills', withSlashes(relative(own, place)))
      : `skills/external-${skill.sha256.slice(0, 8)}/${basename(place)}`;
    if (skill.linkedFrom) this.leftOut.set(skill.folder, 'It is linked in from outside the home.');
    else
      for (const { path, bytes, executable } of files)
        this.keep({
          path: `${folder}/${path}`,
          origin: join(skill.folder, path),
          bytes,
          executable,
        });
    for (const { path, reason } of leftOut) this.leftOut.set(join(skill.folder, path), reason);

    // A job that loads a skill does not carry out the skill's blueprint.
    const declared = content.declared.filter(({ kind }) => kind !== 'blueprint');
    const analysis = analyseSkill({ ...content, declared });
    const onlyMayDestroy = certaintyOf(analysis).destructive === 'may';
    const conduct = { ...conductOf(analysis, `${folder}/`), onlyMayDestroy };
    const listing = files.map((file) => [file.path, file.executable, sha256(file.bytes)].join());
    const text = content.files.find(({ path }) => path === 'SKILL.md')?.text ?? '';
    return {
      copy: skill.linkedFrom ? undefined : folder,
      blockedFor: blockedDirective(text),
      conduct: { ...conduct, digests: [sha256(listing.join('\n'))] },
    };
  }
}

/** What kept us from reading a skill that may answer to the name. */
function gapFor(name: string, { diagnostics }: SkillScan): Diagnostic | undefined {
  const stem = posix.parse(name.replace(':', '/')).name;
  return diagnostics.find((each) => {
    const isSearch = /^(?:too_many_folders|folder_too_deep)$/.test(each.code);
    const parts = each.file.split('/').map((part) => posix.parse(part).name);
    return isUnread(each) && (isSearch || parts.includes(stem) || parts.at(-1) === 'config');
  });
}

function remember<Value>(compute: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => {
    const value = known.get(key) ?? compute(key);
    known.set(key, value);
    return value;
  };
}
