import { LIMITS, ourLimit, PastLimit } from '../../limits.ts';
import { isSecretName } from '../../secrets/index.ts';
import type { Effect, Evidence, Requirement } from '../analysis.ts';
import type { Value } from '../code/value.ts';
import type { Rule } from '../rule.ts';
import { RULES } from '../rules/general.ts';
import { NOTES } from '../rules/notes.ts';
import {
  isAccountSecret,
  isAmbientVariable,
  isLocalSecret,
  isServiceKey,
} from '../rules/variables.ts';
import { type Doubt, DOUBTS, type Sign, weigh } from './doubts.ts';
import type { Findings, Unweighed } from './findings.ts';

export type ScriptLanguage = 'shell' | 'python' | 'javascript';

const EXCUSES = new Set<Doubt>([DOUBTS.forbidden, DOUBTS.installer, DOUBTS.test]);

/** What all the sites of one file share. A name defined in one fence is known in the next. */
export interface FileScan {
  file: string;
  findings: Findings;
  /** The text is about to run, so nothing in it is taken on trust. */
  live: boolean;
  /** Handed in, because each language can start the others. */
  readers: Record<ScriptLanguage, (source: string, site: Site) => void>;
  shellVariables: Map<string, string>;
  shellFunctions: Set<string>;
  codeNames: Map<string, Value>;
  /** Paths that the text has written, and so may remove again. */
  ownPaths: Set<string>;
  /** Those of them that it writes whole, and so may remove beforehand too. */
  outputs: Set<string>;
  /** Its prose is not all English. */
  foreign: boolean;
  /** An earlier Python sample imported something, so later ones continue a program. */
  hasImports: boolean;
}

interface Place {
  line: number;
  snippet: string;
  context: Effect['context'];
  doubts: readonly Doubt[];
  nesting: number;
}

/** A place in a file, where a reader reports what it finds. */
export class Site {
  constructor(
    readonly scan: FileScan,
    readonly place: Place,
  ) {}

  at(line: number, snippet: string): Site {
    // Written out, because a site is made for every block and command, and a spread is slow.
    const { context, doubts, nesting } = this.place;
    return new Site(this.scan, { line, snippet, context, doubts, nesting });
  }

  within(context: Effect['context']): Site {
    const { line, snippet, doubts, nesting } = this.place;
    return new Site(this.scan, { line, snippet, context, doubts, nesting });
  }

  doubting(doubt: Doubt | undefined | false): Site {
    if (!doubt || this.place.doubts.includes(doubt)) return this;
    const { line, snippet, context, doubts, nesting } = this.place;
    return new Site(this.scan, { line, snippet, context, doubts: [...doubts, doubt], nesting });
  }

  /** Reads code that starts on this line. */
  read(language: ScriptLanguage, source: string): void {
    const { line, snippet, context, doubts } = this.place;
    const nesting = this.place.nesting + 1;
    if (nesting > LIMITS.codeLayers)
      return this.unanalysed(
        `code is wrapped in more than ${ourLimit(LIMITS.codeLayers, 'layers')}`,
      );
    const { allowance } = this.scan.findings;
    try {
      if (nesting === 1) allowance.earn(source.length);
      else allowance.spend(source.length);
      this.scan.readers[language](
        source,
        new Site(this.scan, { line, snippet, context, doubts, nesting }),
      );
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      const limit = error instanceof PastLimit ? `: ${error.message}` : ' for this tool';
      this.unanalysed(`code is too tangled to read${limit}`);
    }
  }

  report(rule: Rule, service = rule.service): void {
    const { context, doubts, line, snippet } = this.doubting(rule.doubt).place;
    const { file } = this.scan;
    const spot = { file, line, snippet };
    for (const kind of rule.effects) {
      this.scan.findings.addEffect(kind, `${rule.id} ${service || ''}`, doubts, spot, () => {
        const effect: Unweighed = { kind, rule: rule.id, file, line, snippet, context };
        if (service) effect.service = service;
        if (kind === 'network' && rule.effects.includes('remote_mutation'))
          effect.carriesMutation = true;
        return effect;
      });
      if (kind === 'execute' && this.counts) this.scan.findings.signs.add('execution');
    }
  }

  mention(list: 'programs' | 'hosts' | 'hermesTools', rule: string, name: string): void {
    if (!this.applies) return;
    this.scan.findings.add(list, { name, ...this.evidence(rule) });
    if (list === 'programs') this.scan.findings.programs.add(name);
  }

  variable(rule: string, name: string, secret = isSecretName(name)): void {
    if (!this.reached || isAmbientVariable(name)) return;
    this.scan.findings.add('variables', { name, secret, ...this.evidence(rule) });
    if (!secret) return;
    const { signs, scripts, isSkill } = this.scan.findings;
    if (!isLocalSecret(name)) signs.add(isAccountSecret(name) ? 'credentials' : 'answer-key');
    // Where there are scripts, they show better than a passing mention what a key is for.
    const isUsed = rule !== NOTES.namedVariable.id || scripts.size === 0;
    if (isSkill && isUsed && isServiceKey(name)) this.report(RULES.key);
  }

  requires(rule: string, need: Pick<Requirement, 'kind' | 'name' | 'manager'>): void {
    if (!this.applies) return;
    this.scan.findings.add('requirements', { ...need, ...this.evidence(rule) });
    if (need.kind === 'package') this.scan.findings.signs.add('execution');
    if (need.kind === 'login' || need.kind === 'credential_file') this.showsCredentials();
  }

  showsCredentials(sign: Sign = 'credentials'): void {
    if (this.reached) this.scan.findings.signs.add(sign);
  }

  shellSnippet(rule: string): void {
    if (this.applies) this.scan.findings.add('shellSnippets', this.evidence(rule));
  }

  unanalysed(reason: string): void {
    const { file, findings } = this.scan;
    if (this.applies) {
      findings.add('unanalysed', { file, line: this.place.line, reason, runnable: this.counts });
    }
  }

  /** Hiding something in a sample, or on a page that nothing links to, excuses nothing. */
  hostile(rule: Rule): void {
    const doubts = this.place.doubts.filter((doubt) => EXCUSES.has(doubt));
    this.scan.findings.add('hostility', { ...this.evidence(rule.id), ...weigh(doubts, new Set()) });
  }

  evidence(rule: string): Evidence {
    return { rule, file: this.scan.file, line: this.place.line, snippet: this.place.snippet };
  }

  /** An agent that follows the skill gets to see this place. */
  private get reached(): boolean {
    return !this.place.doubts.some((doubt) => doubt === DOUBTS.unlinked || doubt === DOUBTS.test);
  }

  /** What is found here counts, or may once the whole input is known. */
  private get applies(): boolean {
    return this.place.doubts.every((doubt) => doubt.confidence !== 'low' || doubt.unless);
  }

  private get counts(): boolean {
    return this.place.doubts.every((doubt) => doubt.confidence !== 'low');
  }
}
