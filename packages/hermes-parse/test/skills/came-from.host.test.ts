import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { scratch, ScratchUser, writeTree } from '@ouroboros-hermes/testkit';
import { expect, it } from 'vitest';
import { GuardedReader } from '../../src/files/guarded-reader.ts';
import { loadSkillFiles, scanSkills } from '../../src/index.ts';
import { cameFrom, readSkillRecords } from '../../src/skills/provenance/came-from.ts';

const PROBE = fileURLToPath(new URL('install_records.py', import.meta.url));

/** As text and as paths, `a.md` and `a/b.md` sort in opposite orders. */
const skill = (folder: string, name: string) => ({
  [`${folder}/SKILL.md`]: `---\nname: ${name}\ndescription: Notes.\n---\nRake.\n`,
  [`${folder}/a.md`]: 'é\r\n',
  [`${folder}/a/b.md`]: 'b',
});

it("tells an edit from a cache, by Hermes's own hashes", async () => {
  const user = new ScratchUser(scratch());
  writeTree(user.project, { ...skill('shipped/garden/rake', 'rake'), ...skill('hub', 'fetched') });
  const sources = ['shipped', 'hub'].map((name) => join(user.project, name));
  const home = await user.python<string>('hermes', PROBE, sources);
  const origins = (added: string) => {
    writeTree(join(home, 'skills'), { [`garden/rake/${added}`]: '', [`fetched/${added}`]: '' });
    const records = readSkillRecords(new GuardedReader(home), home);
    return scanSkills(home).skills.map((each) => cameFrom(each, loadSkillFiles(each), records));
  };

  expect(origins('__pycache__/rake.pyc')).toEqual(['hub', 'bundled']);
  expect(origins('rake.py')).toEqual(['edited', 'edited']);
});
