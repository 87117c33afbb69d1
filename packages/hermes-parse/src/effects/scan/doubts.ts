import type { Effect } from '../analysis.ts';

/** Something that the input as a whole shows, and that weak evidence can lean on. */
export type Sign = Backing | 'answer-key' | 'talk-of-keys';
type Backing = 'credentials' | 'execution';

/** A reason not to be sure of an effect. */
export interface Doubt {
  confidence: 'medium' | 'low';
  caveat: string;
  /** With this sign anywhere in the input, `low` becomes `medium`. */
  unless?: Backing;
  /** It cannot tell which service is meant, so it gives way to evidence that can. */
  vague?: true;
}

export const DOUBTS = {
  forbidden: { confidence: 'low', caveat: 'forbidden by the text' },
  unlinked: { confidence: 'low', caveat: 'page that nothing links to' },
  test: { confidence: 'low', caveat: "part of the skill's own tests" },
  accident: { confidence: 'low', caveat: 'probably two code spans, not meant as a command' },
  loopback: { confidence: 'low', caveat: 'talks to this machine' },
  background: { confidence: 'low', caveat: 'wording on a reference page' },
  mentioned: { confidence: 'low', caveat: 'mentioned, not asked for' },
  upkeep: { confidence: 'low', caveat: "a tool's own settings" },
  quoted: { confidence: 'low', caveat: 'a quotation' },
  installer: { confidence: 'low', caveat: "looks like a vendor's installer" },
  sample: { confidence: 'low', caveat: 'a code sample', unless: 'execution' },
  anonymous: { confidence: 'low', caveat: 'may need no account', unless: 'credentials' },
  warned: { confidence: 'low', caveat: 'named in a warning' },
  placeless: {
    confidence: 'low',
    caveat: 'does not say where',
    unless: 'credentials',
    vague: true,
  },
  keyed: { confidence: 'low', caveat: 'a key implies a service', unless: 'execution', vague: true },
  elided: { confidence: 'medium', caveat: 'its host is left out', vague: true },
  ownScript: {
    confidence: 'medium',
    caveat: "judged by how the skill's script is called",
    vague: true,
  },
  routine: { confidence: 'medium', caveat: 'a routine step in a repository' },
  described: { confidence: 'medium', caveat: "judged by the skill's description" },
  verb: { confidence: 'medium', caveat: 'judged by a name alone' },
  wording: { confidence: 'medium', caveat: 'judged by the wording' },
  inline: { confidence: 'medium', caveat: 'quoted in a sentence' },
  unknownTarget: { confidence: 'medium', caveat: 'its target is known only at run time' },
  onLoad: { confidence: 'medium', caveat: 'runs on load if skills.inline_shell is on' },
  declared: { confidence: 'medium', caveat: 'declared, not seen in use' },
  reachable: { confidence: 'medium', caveat: 'within reach, not asked for' },
} as const satisfies Record<string, Doubt>;

const MISSING: Record<Backing, string> = {
  credentials: 'and nothing shows a key or login',
  execution: 'and nothing shows that it is run',
};

/** Talk of "your API key" shows an account, if something is run and the key is not a model's. */
function isShown(backing: Backing, signs: ReadonlySet<Sign>): boolean {
  if (signs.has(backing)) return true;
  return (
    backing === 'credentials' &&
    signs.has('talk-of-keys') &&
    signs.has('execution') &&
    !signs.has('answer-key')
  );
}

/** The gravest doubt decides. */
export function weigh(
  doubts: readonly Doubt[],
  signs: ReadonlySet<Sign>,
): Pick<Effect, 'confidence' | 'caveat'> {
  const grave = doubts.find(
    ({ confidence, unless }) => confidence === 'low' && !(unless && isShown(unless, signs)),
  );
  if (grave) {
    const caveat = grave.unless ? `${grave.caveat}, ${MISSING[grave.unless]}` : grave.caveat;
    return { confidence: 'low', caveat };
  }
  return doubts[0] ? { confidence: 'medium', caveat: doubts[0].caveat } : { confidence: 'high' };
}
