import { words } from '../../words.ts';

/** What the verb of a subcommand or a method says about its effect. */
const VERBS = {
  reads: words(`get list ls show view describe read search find query fetch status info inspect
    check count logs log diff help version whoami watch scan lookup retrieve history stats validate
    verify preview plan test cat head tail exists wait timeline mentions parse analyze analyse quote
    estimate simulate balance`),
  signsIn: words('login signin auth authenticate authorize oauth'),
  saves: words(`download export save dump pull clone init scaffold render convert generate build
    compile extract unpack pack screenshot backup`),
  changes: words(`send post reply forward publish upload push submit comment tweet retweet repost
    like follow unfollow dm invite share notify create add new insert upsert update edit modify set
    put patch append rename move mv copy cp assign close reopen archive complete approve launch start
    stop restart trigger dispatch rerun enable disable register subscribe unsubscribe schedule import
    sync write mark react pin block mute cancel provision attach detach commit reject transition
    book place vote upvote enroll acknowledge reboot resize scale restore rotate upgrade`),
  deletes: words(`delete del remove rm rmdir rb destroy purge drop wipe erase trash terminate
    truncate revoke expunge prune ban clear overwrite suspend reset replace`),
  goesLive: words(`deploy redeploy rollback promote merge pay transfer withdraw swap buy sell trade
    refund charge purchase stake donate bid`),
} as const;

/** In a program that we know nothing of, these mostly act on this machine. */
export const LOCAL_VERBS = words(`start stop restart launch enable disable import merge swap set
  attach detach commit copy cp move mv rename write patch mark block pin complete close resize scale
  restore rotate upgrade reboot`);

/** On infrastructure, these change what is already running. */
export const ALTERING_VERBS = words(`update modify patch stop restart reboot resize scale restore
  rotate upgrade detach disable dns alidns`);

/** Verbs that also name what a subcommand acts on. */
const ALSO_NOUNS =
  words(`post comment tweet record backup schedule trigger invite share block log plan
  deploy trade transfer refund charge build export book`);

/** `refunds create` pays and `deploy start` goes live, though their verbs are mild. */
const COMMITTING_VERBS = words('create place start submit send trigger');
const WEIGHTY_NOUNS = words('refund payout payment charge transfer checkout order trade deploy');

/** Removing one of these loses nobody's work. */
const PASSING_NOUNS = words(
  'session cache favorite favourite reaction label tag star lock alias screen filter',
);

/** Programs also say these of their own screen, cache or settings. */
const TIDYING_VERBS = words('clear reset replace');

/** The names of arguments that say what a call does: `action=remove`, `"kind": "ban"`. */
const ACTION_KEYS = 'action|kind|op|operation|command|cmd|verb|_?method';
export const ACTION_KEY = new RegExp(`^(?:${ACTION_KEYS})$`);
const ACTION_ARGUMENT = new RegExp(
  `(?<![\\w.])(?:${ACTION_KEYS})\\\\?["']?(?: ?[=:] ?| )\\\\?["']?([a-z][\\w.-]{1,60})`,
  'gi',
);

/** What an operation of a hosted service acts on, as opposed to a library's objects. */
export const RECORD_NOUNS =
  words(`contact lead deal customer subscriber campaign order product invoice
  subscription payment refund issue ticket card board post comment reply message channel email mail tweet
  draft event meeting booking reminder record playlist webhook member user invitation incident article
  calendar page task project document note video instance cluster bucket domain deployment pull inbox
  thread asset photo monitor alert dashboard`);

export type VerbKind = keyof typeof VERBS;

const KIND_OF_VERB = new Map(
  (Object.keys(VERBS) as VerbKind[]).flatMap((kind) =>
    [...VERBS[kind]].map((verb) => [verb, kind]),
  ),
);

/** The words of names such as `delete-bucket` or `chat_postMessage`, in lower case. */
export function wordsIn(names: readonly string[]): string[] {
  return names
    .flatMap((name) => name.split(/[-_:.+]|(?<=[a-z])(?=[A-Z])/))
    .map((word) => word.toLowerCase());
}

/** The kind of the first known verb. In `comment delete` and `post list`, the first word is a noun. */
export function verbKind(
  names: readonly string[],
  ignored?: ReadonlySet<string>,
): VerbKind | undefined {
  const all = wordsIn(names);
  const verb = all.find(
    (word, at) => KIND_OF_VERB.has(word) && !(ALSO_NOUNS.has(word) && isPlainVerb(all[at + 1])),
  );
  if (verb === undefined || ignored?.has(verb)) return undefined;
  const kind = KIND_OF_VERB.get(verb);
  const isPassing = ignored !== undefined && all.some((word) => PASSING_NOUNS.has(word));
  if (kind === 'deletes' && isPassing) return TIDYING_VERBS.has(verb) ? undefined : 'changes';
  const commits =
    COMMITTING_VERBS.has(verb) && all.some((word) => WEIGHTY_NOUNS.has(word.replace(/s$/, '')));
  return commits ? 'goesLive' : kind;
}

export function destroys(names: readonly string[]): boolean {
  const kind = verbKind(names);
  return kind === 'deletes' || kind === 'goesLive';
}

/** The values of the arguments in a body, a query or a command line that say what is to be done. */
export function actionsIn(text: string): string[] {
  return [...text.matchAll(ACTION_ARGUMENT)].flatMap(([, action]) => action ?? []);
}

function isPlainVerb(word = ''): boolean {
  return KIND_OF_VERB.has(word) && !ALSO_NOUNS.has(word);
}
