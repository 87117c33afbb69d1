import { maskSecrets } from '../../secrets/index.ts';
import type { Analysis, Effect, EffectKind, Evidence } from '../analysis.ts';
import { Allowance } from './allowance.ts';
import { RULES } from '../rules/general.ts';
import { type Doubt, type Sign, weigh } from './doubts.ts';
import { countOmitted, placeLimit, Places } from './places.ts';
import { shownInFull, shownSnippet } from './snippet.ts';

const CONTACTS = new Set<EffectKind>(['network', 'remote_mutation']);

type List = Exclude<keyof Analysis, 'effects'>;
type Item<Name extends keyof Analysis> = Analysis[Name][number];
export type Unweighed = Omit<Effect, 'confidence' | 'caveat'>;

/** What makes two entries of a list the same. The first is kept. */
const IDENTITY: { [Name in keyof Analysis]: (item: Item<Name>) => string } = {
  effects: ({ file, line, rule, kind, service, confidence, snippet, fullText = snippet }) =>
    `${file} ${line} ${rule} ${kind} ${service} ${confidence} ${fullText}`,
  variables: ({ name }) => name,
  programs: ({ name }) => name,
  hosts: ({ name }) => name,
  hermesTools: ({ name }) => name,
  shellSnippets: ({ snippet }) => snippet,
  references: ({ path }) => path,
  requirements: ({ kind, manager, name }) => `${kind} ${manager} ${name}`,
  unanalysed: ({ file, reason }) => `${file} ${reason}`,
  hostility: ({ file, rule, confidence, snippet, fullText = snippet }) =>
    `${file} ${rule} ${confidence} ${fullText}`,
  mismatches: ({ kind, name }) => `${kind} ${name}`,
};

/** Collects what the readers find, and turns it into an `Analysis` at the end. */
export class Findings {
  readonly allowance = new Allowance();
  readonly signs = new Set<Sign>();
  /** Paths that are written or removed, as the text spells them. */
  readonly targets = new Set<string>();
  /** The names of the skill's scripts that are read, without their folders. */
  readonly scripts = new Set<string>();
  /** The programs that the text has declared or run so far. */
  readonly programs = new Set<string>();
  /** The paragraphs of reference pages that were read. */
  readonly paragraphs = new Set<string>();
  /** Reports that depend on what comes later in their file. */
  readonly postponed: (() => void)[] = [];
  private readonly effects = new Map<
    string,
    { places: Places<Unweighed>; doubts: readonly Doubt[] }
  >();
  private readonly found = mergeAnalyses([]);
  private readonly seen = new Set<string>();

  constructor(
    /** A skill is judged as a whole, so that one part can tell what another is for. */
    readonly isSkill = false,
    readonly isOwnFile?: (path: string) => boolean,
  ) {}

  addEffect(
    kind: EffectKind,
    key: string,
    doubts: readonly Doubt[],
    spot: Omit<Evidence, 'rule'>,
    effect: () => Unweighed,
  ): void {
    const doubted = doubts.reduce((all, doubt) => `${all} ${doubt.caveat}`, `${kind} ${key}`);
    let group = this.effects.get(doubted);
    if (!group)
      this.effects.set(doubted, (group = { places: new Places(placeLimit(kind)), doubts }));
    group.places.add(spot, effect);
  }

  add<Name extends List>(list: Name, item: Item<Name>): void {
    const key = `${list} ${IDENTITY[list](item)}`;
    if (this.seen.has(key)) return;
    this.seen.add(key);
    (this.found[list] as Item<Name>[]).push(item);
  }

  /** Vague evidence of a contact counts only if there is no other, lest it add a needless scope. */
  private weighed(): Effect[] {
    const all = [...this.effects.values()].map(({ places: { kept, omitted }, doubts }) => ({
      effects: kept.map((place): Effect => Object.assign(place, weigh(doubts, this.signs))),
      omitted,
      isVague: (effect: Effect) =>
        CONTACTS.has(effect.kind) && !effect.service && doubts.some((doubt) => doubt.vague),
    }));
    const located = new Set(
      all
        .flatMap(({ effects, isVague }) => effects.filter((effect) => !isVague(effect)))
        .filter(({ confidence }) => confidence !== 'low')
        .map(({ kind }) => kind),
    );
    for (const group of all) {
      group.effects = group.effects.flatMap((effect): Effect[] => {
        if (!group.isVague(effect) || effect.confidence === 'low' || !located.has(effect.kind))
          return [effect];
        // That a key implies a service is only an inference, with nothing to show of its own.
        if (effect.rule === RULES.key.id) return [];
        return [
          { ...effect, confidence: 'low', caveat: 'other evidence says which service is meant' },
        ];
      });
    }
    countOmitted(all);
    return all.flatMap(({ effects }) => effects);
  }

  finish(): Analysis {
    for (const report of this.postponed.splice(0)) report();
    const { found } = this;
    const effects = this.weighed();
    const files = [...new Set(effects.map((effect) => effect.file))];
    const rank = new Map(files.map((file, index) => [file, index]));
    effects.sort((a, b) => (rank.get(a.file) ?? 0) - (rank.get(b.file) ?? 0) || a.line - b.line);
    return mergeAnalyses([
      {
        effects: effects.map(publishInFull),
        variables: found.variables.map(publishNamed),
        programs: found.programs.map(publishNamed),
        hosts: found.hosts.map(publishNamed),
        hermesTools: found.hermesTools.map(publishNamed),
        shellSnippets: found.shellSnippets.map(publish),
        references: found.references.map(publish),
        requirements: found.requirements.map(publishNamed),
        unanalysed: found.unanalysed,
        hostility: found.hostility.map(publishInFull),
        mismatches: [],
      },
    ]);
  }
}

function publish<Found extends Evidence>(found: Found): Found {
  found.snippet = shownSnippet(found.snippet);
  return found;
}

function publishInFull<Found extends Evidence>(found: Found): Found {
  const { snippet: text } = found;
  if (!publish(found).snippet.endsWith('…')) return found;
  const fullText = shownInFull(text);
  if (fullText !== found.snippet) found.fullText = fullText;
  return found;
}

function publishNamed<Found extends Evidence & { name: string }>(found: Found): Found {
  found.name = maskSecrets(found.name);
  return publish(found);
}

/** One analysis of several inputs, in their order and without repeats. */
export function mergeAnalyses(analyses: readonly Analysis[]): Analysis {
  function merged<Name extends keyof Analysis>(list: Name): Item<Name>[] {
    const kept = new Map<string, Item<Name>>();
    for (const item of analyses.flatMap((analysis): Item<Name>[] => analysis[list])) {
      const key = IDENTITY[list](item);
      if (!kept.has(key)) kept.set(key, item);
    }
    return [...kept.values()];
  }
  return {
    effects: merged('effects'),
    variables: merged('variables'),
    programs: merged('programs'),
    hosts: merged('hosts'),
    hermesTools: merged('hermesTools'),
    shellSnippets: merged('shellSnippets'),
    references: merged('references'),
    requirements: merged('requirements'),
    unanalysed: merged('unanalysed'),
    hostility: merged('hostility'),
    mismatches: merged('mismatches'),
  };
}
