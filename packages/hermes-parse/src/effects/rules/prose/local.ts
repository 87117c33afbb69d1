import { DESTROYS, doubted, rule, RUNS, WRITES } from '../../rule.ts';
import { DOUBTS } from '../../scan/doubts.ts';
import { saying } from './saying.ts';

/** Instructions that act on this machine. */
export const LOCAL_WORDING = [
  saying(
    rule('prose.run', 'Tells the agent to run something', RUNS),
    'run execute rerun re-run',
    '~(?:tests?|test suite|scripts?|commands?|linters?|lint|typecheck|formatters?|build|benchmarks?|migrations?|in the background|--[a-z]+|\\S+\\.(?:py|sh))',
  ),
  saying(
    rule('prose.commit', 'Tells the agent to commit', [...RUNS, ...WRITES]),
    'commit stage rebase cherry-pick',
    '~(?:changes|work|code|files?|fix|everything)|^to git|^THE (?:commits?|branch)',
  ),
  saying(
    rule('prose.save', 'Tells the agent to save something in a file', WRITES),
    'save write export store append persist dump output record log add put copy move place render convert',
    String.raw`(?:^| )(?:to|in|into|as|at|under):? (?:\S+ ){0,3}?(?:FILES|disk|the project|FILENAME|\S?\/\w+\/\w+)
     ^(?:\S+ ){0,4}locally`,
  ),
  saying(
    rule('prose.saved', 'Says that a result is saved in a file', WRITES),
    'saved written exported',
    '^(?:to|in|into|as|at|under):? (?:\\S+ ){0,3}?(?:FILES|disk|FILENAME)',
  ),
  saying(
    rule('prose.edit', 'Tells the agent to create or edit a file', WRITES),
    'create write edit update modify generate produce save overwrite rewrite rename scaffold patch export organize build maintain initialize output',
    '~(?:FILES|FILENAME|WORKS)',
  ),
  saying(
    rule('prose.capture', 'Tells the agent to take a screenshot', WRITES),
    'take capture save',
    '~screenshots?',
  ),
  saying(
    rule('prose.code', 'Tells the agent to change code', WRITES),
    'implement apply refactor fix write simplify edit make',
    `^(?:the|a|each|all|minimal|failing|small) (?:\\w+,? )?(?:fix(?:es)?|patch|code|bug|tests?|feature|edits|changes)
     ^(?:any|all) (?:\\w+ )?(?:issues|errors|failures|problems)
     ^(?:code|fixes|edits|tests)(?! (?:review|quality))`,
  ),
  saying(
    rule('prose.delete', 'Tells the agent to delete data', DESTROYS),
    'delete purge wipe erase destroy remove trash clean',
    `^(?!.*(?:te?mp|scratch|cache|intermediate|generated|you created| from (?:the )?(?:list|output)))(?:[^\\s,]+ ){0,4}?(?:files|folders|director(?:y|ies)|records?|messages|e-?mails|branch(?:es)?|databases?|buckets?|accounts?|backups|logs|repositor(?:y|ies)|instances?)`,
  ),
  saying(
    rule('prose.delete-record', "Tells the agent to delete a user's records", DESTROYS),
    'delete purge trash',
    '^THE (?:duplicates|notes?|pages?|documents?|events?|reminders?|contacts?|posts?|tasks?|issues?|users?)',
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
