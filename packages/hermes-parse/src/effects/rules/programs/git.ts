import {
  DESTROYS_REMOTELY,
  doubted,
  DOWNLOADS,
  ERASES,
  FETCHES,
  MUTATES,
  NOTHING,
  WRITES,
} from '../../rule.ts';
import { DOUBTS } from '../../scan/doubts.ts';
import { matching } from '../pattern-rule.ts';

/** A remote that is not written out is taken to be on GitHub. */
export const GIT_PROGRAMS = [
  matching(
    'git.force-push',
    'Rewrites or deletes a remote branch',
    DESTROYS_REMOTELY,
    `git push --force|-f|--force-with-lease|--delete|-d|--mirror|--prune
     git push * +*|:*`,
    'github',
  ),
  matching(
    'git.push',
    'Pushes to a remote',
    MUTATES,
    `git push
     jj git push
     git review|send-email
     gt submit`,
    'github',
  ),
  doubted(
    matching('git.pull', 'Brings a branch up to date', DOWNLOADS, 'git pull', 'github'),
    DOUBTS.routine,
  ),
  matching(
    'git.clone',
    'Brings a remote repository into local files',
    DOWNLOADS,
    `git clone
     git submodule update|add
     git lfs pull`,
    'github',
  ),
  matching('git.fetch', 'Reads from a remote', FETCHES, 'git fetch|ls-remote', 'github'),
  matching(
    'git.look',
    'Only looks at the repository',
    NOTHING,
    `git clean -n|--dry-run
     git stash|worktree list|show
     git config --get|--list|-l|--get-all
     git branch|tag --list|-l|--contains|--merged`,
  ),
  matching(
    'git.discard',
    'Throws away work or rewrites history',
    ERASES,
    `git reset --hard
     git clean -f|--force
     git checkout|restore .
     git checkout --|-f|--force
     git branch -D
     git stash clear
     git filter-branch|filter-repo
     git reflog expire`,
  ),
  doubted(
    matching(
      'git.switch',
      'Switches branches, or stages files',
      WRITES,
      'git checkout|switch|add|stash',
    ),
    DOUBTS.routine,
  ),
  matching(
    'git.change',
    'Changes the working tree or the repository',
    WRITES,
    `git am|apply|cherry-pick|commit|init|merge|mv|rebase|reset|restore|revert|rm
     git worktree|bisect|format-patch|archive
     git branch|tag *
     git config * *
     git remote add|set-url|remove`,
  ),
  matching(
    'forge.checkout',
    "Brings a pull request's branch into local files",
    DOWNLOADS,
    'gh|glab pr|mr checkout',
  ),
  matching(
    'forge.change',
    'Reviews, forks or starts a workflow',
    MUTATES,
    `gh|glab pr|mr review|ready|note
     gh|glab repo fork
     gh workflow run`,
  ),
];
