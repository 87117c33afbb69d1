import { words } from '../rule.ts';

/** What the verb of a subcommand or a method says about its effect. */
export const VERBS = {
  reads: words(`get list ls show view describe read search find query fetch status info inspect
    check count logs log diff help version whoami watch scan lookup retrieve history stats validate
    verify preview plan test cat head tail exists wait timeline mentions parse analyze analyse`),
  signsIn: words('login signin auth authenticate authorize oauth'),
  saves: words(`download export save dump pull clone init scaffold render convert generate build
    compile extract unpack pack record screenshot backup`),
  changes: words(`send post reply forward publish upload push submit comment tweet retweet repost
    like follow unfollow dm invite share notify create add new insert upsert update edit modify set
    put patch append rename move mv copy cp assign close reopen archive complete approve launch start
    stop restart trigger dispatch rerun enable disable register subscribe schedule import sync write
    mark react pin block mute cancel provision attach commit`),
  deletes: words(`delete del remove rm rmdir rb destroy purge drop wipe erase trash terminate
    truncate revoke expunge prune`),
  goesLive: words(`deploy redeploy rollback promote merge pay transfer withdraw swap buy sell trade
    refund charge purchase`),
} as const;

/** In a program that we know nothing of, these mostly act on this machine. */
export const LOCAL_VERBS = words(`start stop restart launch enable disable import merge swap set
  attach commit copy cp move mv rename write patch mark block pin complete close`);

export type VerbKind = keyof typeof VERBS;

/** The kind of the first known verb in names such as `delete-bucket` or `chat_postMessage`. */
export function verbKind(
  names: readonly string[],
  ignored?: ReadonlySet<string>,
): VerbKind | undefined {
  const kinds = Object.keys(VERBS) as VerbKind[];
  for (const name of names) {
    for (const word of name.split(/[-_:.+]|(?<=[a-z])(?=[A-Z])/)) {
      const kind = kinds.find((candidate) => VERBS[candidate].has(word.toLowerCase()));
      if (kind) return ignored?.has(word.toLowerCase()) ? undefined : kind;
    }
  }
  return undefined;
}
