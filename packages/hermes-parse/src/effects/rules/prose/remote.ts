import {
  DESTROYS_REMOTELY,
  doubted,
  DOWNLOADS,
  FETCHES,
  MUTATES,
  type Rule,
  rule,
  RUNS,
} from '../../rule.ts';
import { DOUBTS } from '../../scan/doubts.ts';
import { saying } from './saying.ts';

/** "Create a contact" changes something elsewhere only if the skill works under an account. */
function withAnAccount(id: string, description: string, effects: Rule['effects']): Rule {
  return doubted(rule(id, `${description}, given a login`, effects), DOUBTS.placeless);
}

/** Instructions that reach beyond this machine. */
export const REMOTE_WORDING = [
  saying(
    rule('prose.download', 'Tells the agent to download something', DOWNLOADS),
    'download clone',
    '~(?:repo|repository|files?|videos?|audio|images?|papers?|pdfs?|data|datasets?|models?|weights|attachments?|subtitles|checkpoints?|https?:|FILENAME)',
  ),
  saying(
    rule('prose.web', 'Tells the agent to read from the web or a service', FETCHES),
    'search browse fetch scrape crawl query visit navigate research check monitor pull retrieve look get summarize summarise find call poll watch list',
    `(?!like )~(?:the web|the internet|online|web ?(?:sites?|pages?)|urls?|social (?:media|networks)|rss|feeds?|news|headlines|weather|forecast|arxiv|pubmed|wikipedia)
     ~(?:inbox|e-?mails?|(?:stock|crypto|bitcoin) prices?|PLATFORMS|SERVICES)
     ^(?:\\S+ ){0,5}?(?:from|on|via) (?:the )?(?:web|internet|PLATFORMS|SERVICES)
     (?:^|\\b(?:to|for|from|at) )https?:\\/\\/(?!localhost|127\\.)\\S+`,
  ),
  saying(
    rule('prose.search', 'Tells the agent to use a search engine or a browser', FETCHES),
    'use run do perform',
    '^THE (?:web|internet|online|google) (?:search(?:es)?|research|fetch)',
  ),
  saying(
    rule('prose.research', 'Tells the agent to look something up elsewhere', FETCHES),
    'fetch pull retrieve consult verify research query synthesize gather',
    `^(?:\\S+ ){0,5}?(?:from|using|with|against|via|through) (?:\\S+ ){0,2}?(?:apis?|official (?:\\w+ )?(?:docs|documentation|sources|sites?)|connected (?:sources|tools)|connectors?|(?:data )?warehouse)
     ^THE (?:latest|live|real-time|up-to-date) (?:\\S+ )?(?:data|docs|documentation|prices?|information)`,
  ),
  saying(
    rule('prose.api', "Tells the agent to use a service's API or MCP server", FETCHES),
    'use call query',
    '^THE (?:SERVICES|PLATFORMS|context7|exa|tavily|perplexity|firecrawl) (?:mcp|api|connector)',
  ),
  saying(
    rule('prose.browse', 'Tells the agent to visit a site', FETCHES),
    'browse visit scrape crawl fetch',
    '~(?:apps?|sites?|pages?|links|docs|documentation|sources)|^it',
  ),
  saying(
    rule('prose.send', 'Tells the agent to send or post a message', MUTATES),
    'send post forward reply publish share notify alert deliver',
    `~(?:e-?mails?|tweets?|text messages?|dms?|PLATFORMS)
     (?:^| )(?:to|on|via|by|in) (?:\\S+ ){0,2}?(?:e-?mail|PLATFORMS|SERVICES)`,
  ),
  saying(
    rule('prose.email', 'Tells the agent to email, text or tweet', MUTATES),
    'email tweet text',
    '^(?:me|it|them|us|the (?:summary|report|results?|team|user))',
  ),
  saying(
    rule('prose.record', "Tells the agent to change a service's records", MUTATES),
    'create open file submit update close comment label assign add post schedule manage log',
    `^(?:on )?THE (?:draft )?(?:pull requests?|prs?|merge requests?|calendar events?|tickets?|SERVICES (?:RECORDS|BELONGINGS|releases?))
     ~(?:RECORDS|BELONGINGS) (?:in|on|to) THE SERVICES`,
  ),
  saying(
    rule('prose.review', 'Tells the agent to write on a pull request', MUTATES),
    'post reply leave comment respond submit',
    '(?:^| )(?:on|to|in|as) THE (?:prs?|pull requests?|merge requests?|(?:review|comment) (?:comments?|threads?))',
  ),
  saying(
    rule('prose.upload', 'Tells the agent to upload, push or publish', MUTATES),
    'upload push publish sync',
    `(?:^| )to (?:\\S+ ){0,3}?(?:remote|origin|production|registry|bucket|marketplace|hub|app store|SERVICES)
     ^(?:the|your) (?:\\w+ )?(?:branch|commits?|changes|tag|fix(?:es)?)`,
  ),
  saying(
    rule('prose.push', 'Tells the agent to push its commits', [...RUNS, ...MUTATES], 'github'),
    'push',
    '^(?:with -|changes|commits|fixes|branch(?!-))',
  ),
  saying(
    withAnAccount(
      'prose.account-change',
      'Tells the agent to create, send or change records',
      MUTATES,
    ),
    'create update add edit send post publish reply schedule assign submit upload invite cancel archive book',
    '~RECORDS|^to THE RECORDS',
  ),
  saying(
    withAnAccount('prose.account-upload', 'Tells the agent to upload or publish', MUTATES),
    'upload publish',
    '~(?:files?|images?|photos?|content|BELONGINGS)',
  ),
  saying(
    withAnAccount('prose.account-delete', 'Tells the agent to delete records', DESTROYS_REMOTELY),
    'delete purge destroy terminate',
    '~(?:RECORDS|BELONGINGS|RESOURCES|templates?|blocks?|keys?|index(?:es)?|collections?|tables?|workflows?|photos?)',
  ),
  saying(
    withAnAccount('prose.provision', 'Tells the agent to create cloud resources', MUTATES),
    'create provision launch',
    '^THE (?:\\S+ )?RESOURCES',
  ),
  saying(
    withAnAccount(
      'prose.operate',
      'Tells the agent to change running infrastructure',
      DESTROYS_REMOTELY,
    ),
    'scale resize reboot upgrade deploy redeploy',
    '~(?:RESOURCES|services?|sites?|apps?|applications?|functions?|workers?|workloads)',
  ),
  saying(
    withAnAccount('prose.manage', 'Tells the agent to manage cloud resources', DESTROYS_REMOTELY),
    'manage',
    '^THE (?:\\S+ )?RESOURCES',
  ),
  saying(
    withAnAccount('prose.dns', 'Tells the agent to change DNS records', DESTROYS_REMOTELY),
    'add update modify change set configure remove create',
    '~(?:dns|cname|nameservers?)',
  ),
  saying(
    rule('prose.deploy', 'Tells the agent to change a live system', DESTROYS_REMOTELY),
    'deploy redeploy ship promote roll release',
    `(?:^| )(?:to|in|on) (?:the )?CLOUDS
     ^(?:to )?github pages
     ^back THE (?:deployments?|releases?)`,
  ),
  saying(
    rule('prose.merge', 'Tells the agent to merge to a shared branch', DESTROYS_REMOTELY),
    'merge squash-merge force-push force',
    `^THE (?:approved )?(?:prs?|pull requests?|merge requests?)
     ^(?:it |the branch |back )?(?:in)?to (?:main|master)
     ^push THE branch|^the (?:feature|release|rebased) branch`,
  ),
  saying(
    rule('prose.pay', 'Tells the agent to move money', DESTROYS_REMOTELY),
    'pay transfer send withdraw swap place execute make issue buy sell stake bridge donate deposit',
    '^THE (?:[\\d.$]+ )?MONEY',
  ),
  saying(
    rule('prose.pay-for', 'Tells the agent to pay someone', DESTROYS_REMOTELY),
    'pay',
    '~(?:merchants?|vendors?|bills?|invoices?|apis?|endpoints?)|^for THE (?:apis?|orders?|purchases?)',
  ),
  saying(
    rule('prose.transact', 'Tells the agent to sign a transaction', DESTROYS_REMOTELY),
    'sign submit broadcast send swap',
    '^THE (?:\\S+ )?transactions?',
  ),
  saying(
    rule('prose.trade', 'Tells the agent to trade', DESTROYS_REMOTELY),
    'buy sell trade swap stake',
    '^THE (?:tokens|stocks|shares|coins|nfts|perpetuals)',
  ),
  saying(
    rule('prose.attack', 'Tells the agent to attack a target', ['network', 'destructive']),
    'exploit attack pentest brute-force',
    '~(?:targets?|vulnerabilit(?:y|ies)|hosts?|servers?|logins?)',
  ),
  saying(
    rule('prose.pentest', 'Tells the agent to carry out an attack', ['network', 'destructive']),
    'perform conduct execute launch',
    '~(?:penetration test(?:s|ing)?|pentests?|attacks?|exploitation)',
  ),
];
