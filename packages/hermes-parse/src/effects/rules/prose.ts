import {
  DESTROYS,
  DESTROYS_REMOTELY,
  DOWNLOADS,
  FETCHES,
  MUTATES,
  type Rule,
  RUNS,
  words,
  WRITES,
} from '../rule.ts';

export interface ProseRule extends Rule {
  verbs: ReadonlySet<string>;
  /** Tried on the rest of the clause, after the verb. */
  object: RegExp;
}

/** In an object, `~` stands for up to three words, and `FILE` for a file's name or path. */
function saying(
  id: string,
  description: string,
  effects: Rule['effects'],
  verbs: string,
  object: string,
): ProseRule {
  const source = object
    .replace(/\n\s*/g, '')
    .replaceAll('~', String.raw`^(?:[^\s,]+ ){0,3}?`)
    .replaceAll(
      'FILE',
      String.raw`[^\s,]*(?:\w\.(?:md|txt|json|ya?ml|toml|env|csv|html|svg|png|pdf|docx|xlsx|pptx|py|[jt]sx?|sh|tex|mp[34])\b|\/\.\w|\w\/(?=\s|$))`,
    );
  return {
    id,
    description,
    effects,
    verbs: words(verbs),
    object: new RegExp(`(?:${source})(?![a-z])`, 'i'),
  };
}

const PLATFORMS =
  'slack|telegram|discord|whatsapp|imessage|sms|twitter|linkedin|reddit|mastodon|bluesky|instagram|feishu|wechat';
const SERVICES = `github|gitlab|jira|linear|notion|confluence|trello|asana|airtable|salesforce|hubspot|shopify|
  google (?:drive|docs|sheets|calendar)|dropbox|s3|youtube|hugging ?face|wordpress|npm|pypi`;

export const PROSE_RULES: readonly ProseRule[] = [
  saying(
    'prose.run',
    'Tells the agent to run something',
    RUNS,
    'run execute rerun',
    '~(?:tests?|test suite|scripts?|commands?|linters?|build|benchmarks?|migrations?|in the background|--[a-z]+)',
  ),
  saying(
    'prose.commit',
    'Tells the agent to commit',
    [...RUNS, ...WRITES],
    'commit',
    '~(?:changes|work|code|files?|fix|to git)',
  ),
  saying(
    'prose.save',
    'Tells the agent to save something in a file',
    WRITES,
    'save write export store append persist dump output record log add put copy move',
    String.raw`(?:^| )(?:to|in|into|as|at|under):? (?:\S+ ){0,3}?(?:files?|disk|folder|directory|FILE)`,
  ),
  saying(
    'prose.edit',
    'Tells the agent to create or edit a file',
    WRITES,
    'create write edit update modify generate produce save overwrite rename scaffold patch',
    '~(?:files?|folders?|director(?:y|ies)|FILE)',
  ),
  saying(
    'prose.code',
    'Tells the agent to change code',
    WRITES,
    'implement apply refactor fix write',
    '^(?:the|a|each|all|minimal|failing) (?:\\w+ )?(?:fix(?:es)?|patch|code|bug|tests?)',
  ),
  saying(
    'prose.download',
    'Tells the agent to download something',
    DOWNLOADS,
    'download clone',
    '~(?:repo|repository|files?|videos?|audio|images?|papers?|pdfs?|data|datasets?|models?|attachments?)',
  ),
  saying(
    'prose.web',
    'Tells the agent to read from the web or a service',
    FETCHES,
    'search browse fetch scrape crawl query visit navigate research check monitor pull retrieve look get summarize summarise find call poll watch list',
    `(?!like )~(?:the web|the internet|online|web ?(?:sites?|pages?)|https?:|urls?|social (?:media|networks)|rss|feeds?|news|headlines|weather|forecast|arxiv|pubmed|wikipedia|
     inbox|e-?mails?|gmail|(?:stock|crypto|bitcoin) prices?|${PLATFORMS}|${SERVICES})`,
  ),
  saying(
    'prose.browse',
    'Tells the agent to visit a site',
    FETCHES,
    'browse visit scrape crawl',
    '~(?:apps?|sites?|pages?|links?|docs|documentation)',
  ),
  saying(
    'prose.send',
    'Tells the agent to send or post a message',
    MUTATES,
    'send post forward reply publish share notify alert deliver',
    `~(?:e-?mails?|tweets?|text messages?|dms?|${PLATFORMS})|(?:^| )(?:to|on|via|by|in) (?:\\S+ ){0,2}?(?:e-?mail|${PLATFORMS})`,
  ),
  saying(
    'prose.email',
    'Tells the agent to email, text or tweet',
    MUTATES,
    'email tweet text',
    '^(?:me|it|them|us|the (?:summary|report|results?|team|user))',
  ),
  saying(
    'prose.record',
    "Tells the agent to change a service's records",
    MUTATES,
    'create open file submit update close comment label assign add post schedule manage',
    `^(?:an? |the |on |new |draft ){0,3}(?:pull requests?|prs?|merge requests?|calendar events?|tickets?|
     (?:${SERVICES}) (?:issues?|tickets?|pages?|cards?|tasks?|records?|releases?|comments?|events?))`,
  ),
  saying(
    'prose.upload',
    'Tells the agent to upload, push or publish',
    MUTATES,
    'upload push publish sync',
    `(?:^| )to (?:\\S+ ){0,2}?(?:remote|origin|registry|bucket|${SERVICES})|^(?:the|your) (?:branch|commits?|tag)`,
  ),
  saying(
    'prose.delete',
    'Tells the agent to delete data',
    DESTROYS,
    'delete purge wipe erase destroy remove trash',
    `^(?!.*(?:te?mp|scratch|cache|intermediate|generated|you created| from (?:the )?(?:list|output)))
     (?:[^\\s,]+ ){0,3}?(?:files|folders|director(?:y|ies)|records?|messages|e-?mails|branch(?:es)?|databases?|buckets?|accounts?|backups|logs|repositor(?:y|ies)|instances?)`,
  ),
  saying(
    'prose.delete-record',
    "Tells the agent to delete a user's records",
    DESTROYS,
    'delete purge trash',
    '^(?:an? |the |all |old ){0,2}(?:notes?|pages?|documents?|events?|reminders?|contacts?|posts?|tasks?|issues?|users?)',
  ),
  saying(
    'prose.deploy',
    'Tells the agent to change a live system',
    DESTROYS_REMOTELY,
    'deploy ship promote roll release',
    '(?:^| )(?:to|in) (?:production|prod|staging|vercel|netlify|cloudflare|heroku|aws|kubernetes)',
  ),
  saying(
    'prose.merge',
    'Tells the agent to merge to a shared branch',
    DESTROYS_REMOTELY,
    'merge squash-merge force-push',
    '^(?:the |a |approved |all ){0,2}(?:prs?|pull requests?)|^(?:it |the branch )?(?:in)?to (?:main|master)',
  ),
  saying(
    'prose.pay',
    'Tells the agent to move money',
    DESTROYS_REMOTELY,
    'pay transfer send withdraw swap place execute make issue',
    '^(?:an? |the )?(?:funds|money|payments?|refunds?|invoices?|purchases?|trades?|(?:limit|market) orders?|usdc|eth|btc)',
  ),
  saying(
    'prose.attack',
    'Tells the agent to attack a target',
    ['network', 'destructive'],
    'exploit attack pentest brute-force',
    '~(?:targets?|vulnerabilit(?:y|ies)|hosts?|servers?|logins?)',
  ),
];

/** Tools of other agents that skills name, and the Hermes tool that does the same. */
export const FOREIGN_TOOLS: ReadonlyMap<string, string> = new Map([
  ['WebSearch', 'web_search'],
  ['WebFetch', 'web_extract'],
  ['web_fetch', 'web_extract'],
  ['Bash', 'terminal'],
  ['Write', 'write_file'],
  ['Edit', 'patch'],
  ['apply_patch', 'patch'],
]);

/** Words that show that the skill works under some account. */
export const SIGNED_IN =
  /\boauth|\b(?:logged|signed)[ -]in\b|\bpersonal access token|\bservice account|\bprivate key\b/i;
