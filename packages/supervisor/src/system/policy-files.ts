import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { entryStatOf } from './files.ts';
import { ancestorsOf, entriesOf } from './git/repositories.ts';
import { realPath } from './real-path.ts';

/** Other spellings count too, since a policy that is passed over in silence protects nobody. */
export const POLICY_NAME = /^hermes[-_]policy\.ya?ml$/i;

/**
 * The policies in these folders and above them, up to the outermost repository's root, if any. All
 * of them bind, so neither a nearer file nor a new `.git` can shadow one.
 */
export function findPolicyFiles(folders: readonly string[]): string[] {
  const searched = folders.flatMap((folder) => {
    const ancestors = ancestorsOf(realPath(folder));
    const root = ancestors.findLastIndex((each) => existsSync(join(each, '.git')));
    return ancestors.slice(0, root < 0 ? undefined : root + 1).reverse();
  });
  return [...new Set(searched)].flatMap(policiesIn);
}

function policiesIn(folder: string): string[] {
  const listed = entriesOf(folder).flatMap(({ name }) => (POLICY_NAME.test(name) ? name : []));
  // A folder can be entered and yet not listed.
  return (listed.length > 0 ? listed : ['hermes-policy.yaml'])
    .map((name) => join(folder, name))
    .filter((path) => entryStatOf(path));
}
