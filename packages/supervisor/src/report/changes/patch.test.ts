import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readTree, scratch } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { Workspace } from '../../../test/workspace.ts';

test('git applies the patch both ways', async () => {
  const workspace =
    Workspace.with(`seq 40 > long; printf 'a\\r\\nb\\r\\n' > windows; printf 'no end' > bare; echo run > tool
    echo gone > 'a space'; echo é > café; touch hollow; ln -s long link; echo plain > to-link; printf '\\tx \\n' > tabs; seq 9000 > rewritten`);
  const before = workspace.picture();
  await workspace.launch(`seq 41 | grep -vx 7 > long; printf 'a\\r\\nc\\r\\n' > windows; printf 'no end!' > bare; chmod +x tool
    rm 'a space' hollow; echo è > café; touch empty; ln -sf bare link; ln -sf bare to-link; printf '\\ty \\n' > tabs
    seq 9000 | tr 0-9 a-j > rewritten; mkdir new; printf new > 'new/"quoted"'`);
  const after = workspace.picture();
  const file = join(scratch(), 'changes.patch');
  writeFileSync(file, workspace.patch());

  workspace.shell(`git apply -R ${file}`);
  expect(workspace.picture()).toEqual(before);
  workspace.shell(`git apply ${file}`);
  expect(workspace.picture()).toEqual(after);
});

test('comments tell the commits, the branches and what a diff cannot show', async () => {
  const workspace = Workspace.with(
    'git init -qb main; git commit -q --allow-empty -m Start; echo key > key',
  );
  await workspace.launch(`git checkout -qb topic; git commit -q --allow-empty -m 'Mend it'; git init -qb main inner; chmod 600 key
    printf '\\0' > image; seq 500000 > large; mkdir node_modules; truncate -s 1G sparse; echo text > text`);

  expect(workspace.patch().replaceAll(/[\da-f]{10}/g, 'ID')).toMatchInlineSnapshot(`
    "# HEAD moved from main to topic
    # Branch topic made at ID
    # Commit ID Mend it
    # inner: New repository
    # image: added, binary
    # inner/.git/: added, and its contents are not saved
    # key: mode 644 became 600
    # large: added, and too large to show
    # node_modules/: added, and its contents are not saved
    # sparse: added, and not saved
    diff --git a/text b/text
    new file mode 100644
    --- /dev/null
    +++ b/text
    @@ -0,0 +1,1 @@
    +text
    "
  `);
});

test("a launch's secrets are masked in contents, names and commits, and its files still come back", async () => {
  const secret = 'tulip-bulbs-0042';
  const workspace = Workspace.with(
    `git init -q; echo old > ${secret}.txt; echo ${secret} > turned; printf '${secret}\\nold\\n' > context`,
  );
  const before = workspace.picture();
  await workspace.launch(
    `rm ${secret}.txt; echo other-bulbs-0043 > turned; echo new >> context; printf '\\033[2J' > escape`,
    {
      secrets: [secret, 'other-bulbs-0043', 'never-in-a-file'],
    },
  );

  const patch = workspace.patch();
  expect(patch).toContain('--- a/[masked].txt');
  expect(patch).toContain(' [masked]\n old\n+new');
  expect(patch).toContain('+\\u001b[2J');
  expect(patch).toContain('# turned: modified, only in text that is masked');
  expect(readFileSync(join(workspace.session.path('handoff'), 'changes.patch'), 'utf8')).toBe(
    patch,
  );
  expect(JSON.stringify(readTree(workspace.session.folder))).not.toContain('bulbs');
  expect(JSON.stringify(readTree(workspace.session.stateDir))).not.toContain('never-in-a-file');
  workspace.undo();
  expect(workspace.picture()).toEqual(before);

  await workspace.launch(`git commit -q --allow-empty -m 'Use ${secret}'`, { secrets: [secret] });
  expect(workspace.patch()).toContain('Use [masked]');
});
