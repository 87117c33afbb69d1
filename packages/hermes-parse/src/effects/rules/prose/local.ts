import { DESTROYS, doubted, ERASES, rule, RUNS, WRITES } from '../../rule.ts';
import { DOUBTS } from '../../scan/doubts.ts';
import { saying } from './saying.ts';

/** Instructions that act on this machine. */
export const LOCAL_WORDING = [
  saying(
    rule('prose.run', 'Tells the agent to run something', RUNS),
    'run execute rerun re-run',
    '~(?:tests?|test suite|scripts?|commands?|(?:security|dependency|port) scans?|scanners?|dev server|linters?|lint|typecheck|formatters?|build|benchmarks?|migrations?|in the background|verifications?|failing tests?|--[a-z]+|\\S+\\.(?:py|sh))',
  ),
  saying(
    rule('prose.history', "Tells the agent to read a repository's history", RUNS),
    'scan read check collect analyze analyse review inspect examine get gather',
    '~git (?:history|log|commits|diff|status)',
  ),
  saying(
    rule('prose.commit', 'Tells the agent to commit', [...RUNS, ...WRITES]),
    'commit stage rebase cherry-pick',
    '~(?:changes|work|code|files?|fix|everything)|^to git|^THE (?:commits?|branch)|^(?:with|after each|often|frequently)',
  ),
  saying(
    rule('prose.save', 'Tells the agent to save something in a file', WRITES),
    'save write export store append persist dump output record log add put copy move place render convert',
    String.raw`(?:^| )(?:to|in|into|as|at|under):? (?:\S+ ){0,3}?(?:FILES|disk|the project|FILENAME|\S?\/\w+\/\w+)
     ^(?:\S+ ){0,4}locally`,
  ),
  saying(
    rule('prose.keep', 'Tells the agent to save its result', WRITES),
    'save export',
    `^(?:\\S+ ){0,3}?as (?:an? )?(?:FORMATS|FILENAME)
     ^THE (?:final |full )?(?:results?|reports?|outputs?|drafts?|plans?|summary|transcripts?|notes?|images?|documents?)`,
  ),
  saying(
    rule('prose.saved', 'Says that a result is saved in a file', WRITES),
    'saved written exported appended',
    '^(?:to|in|into|as|at|under):? (?:\\S+ ){0,3}?(?:FILES|disk|FILENAME)',
  ),
  saying(
    rule('prose.edit', 'Tells the agent to create or edit a file', WRITES),
    'create write edit update modify generate produce save overwrite rewrite rename scaffold patch export organize build maintain initialize output split',
    '(?!.* instead\\b)~(?:FILES|FILENAME|WORKS)',
  ),
  saying(
    rule('prose.capture', 'Tells the agent to take a screenshot', WRITES),
    'take capture save',
    '~screenshots?',
  ),
  saying(
    rule('prose.code', 'Tells the agent to change code', WRITES),
    'implement apply refactor fix write simplify edit',
    `^(?:the|a|each|all|minimal|failing|small|targeted) (?:\\w+,? ){0,2}(?:fix(?:es)?|patch|code|bug|tests?|feature|edits|changes)
     ^(?:(?:any|all|the) )?(?:\\w+ )?(?:issues|errors|failures|problems|violations|findings|warnings)
     ^(?:minimal |targeted )?(?:code|fixes|edits|tests)(?! (?:review|quality))`,
  ),
  saying(
    rule('prose.workspace', 'Tells the agent to set up a branch or a project', [
      ...RUNS,
      ...WRITES,
    ]),
    'create scaffold bootstrap',
    '^THE (?:\\S+ ){0,2}?(?:worktrees?|(?:feature|git) branch|virtual environment)',
  ),
  saying(
    rule('prose.delete', 'Tells the agent to delete data', DESTROYS),
    'delete purge wipe erase destroy remove trash clean',
    `^(?!.*(?:te?mp|scratch|cache|intermediate|generated|you created|created by|empty|example| from (?:the )?(?:list|output)))(?:[^\\s,]+ ){0,4}?(?:files|folders|director(?:y|ies)|records?|messages|e-?mails|branch(?:es)?|databases?|buckets?|accounts?|backups|duplicates|subdirector(?:y|ies)|repositor(?:y|ies)|instances?)`,
  ),
  saying(
    rule('prose.delete-record', "Tells the agent to delete a user's records", DESTROYS),
    'delete purge trash',
    '^THE (?:duplicates|notes?|pages?|documents?|events?|reminders?|contacts?|posts?|tasks?|issues?|users?)',
  ),
  saying(
    rule('prose.delete-path', 'Tells the agent to delete a folder that it names', ERASES),
    'delete wipe',
    String.raw`^THE (?!\S*te?mp)[^\s/]+\/ (?:folder|directory)`,
  ),
  saying(
    rule('prose.overwrite', 'Tells the agent to overwrite what is there', DESTROYS),
    'overwrite',
    '^THE (?:existing|original|current)',
  ),
  saying(
    doubted(
      rule('prose.restore', 'Tells the agent to restore over current data', DESTROYS),
      DOUBTS.anonymous,
    ),
    'restore',
    '~(?:databases?|snapshots?)|^from THE (?:backups?|snapshots?)',
  ),
];
