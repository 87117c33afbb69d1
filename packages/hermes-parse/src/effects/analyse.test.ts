import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { scopesOf } from './derive-scopes.ts';
import { platformScope } from './derive-scopes.ts';
import {
  type Analysis,
  analyseCommand,
  analyseInstructions,
  analyseScript,
  analyseToolCall,
  analyseToolsets,
  mergeAnalyses,
  riskClassesOf,
} from './index.ts';

const DESTROYS = 'filesystem:write system:destructive';

/** The scopes beyond the shell's own, which nearly every case needs. */
const needs = (analysis: Analysis) =>
  scopesOf(analysis)
    .filter((scope) => scope !== 'shell:execute')
    .join(' ');
const names = (found: { name: string }[]) => found.map(({ name }) => name);

describe('a live command', () => {
  it.each([
    ['ls -la | grep rm > /dev/null 2>&1', ''],
    ['echo "rm -rf /"', ''],
    ['python -c "print(1)"', ''],
    ['git clean -nd', ''],
    ['curl http://localhost:3000/health', ''],
    ['echo hi >> notes.md', 'filesystem:write'],
    ['sed -i.bak s/a/b/ notes.md', 'filesystem:write'],
    ['rm -rf node_modules dist', 'filesystem:write'],
    ['d=$(mktemp -d); rm -rf "$d"', 'filesystem:write'],
    ['find . -name "*.pyc" -delete', 'filesystem:write'],
    ['rm -rf node_modules/../src', DESTROYS],
    ['ls | xargs rm -f old.tmp', DESTROYS],
    ['xargs -a list.txt sudo rm -r dist', DESTROYS],
    ['ls | xargs -I{} rm dist/{}', 'filesystem:write'],
    ['rm -rf /tmp/*', DESTROYS],
    ['rm -rf /tmp/work/project', DESTROYS],
    ['touch data; rm data', DESTROYS],
    ['# never\nrm -rf src', DESTROYS],
    ['sudo -u root env A=1 timeout 5 /bin/rm -r src', DESTROYS],
    ['ls | xargs -n 1 rm', DESTROYS],
    ['find . -exec rm {} \\;', DESTROYS],
    ['bash -lc "echo $(rm notes.md)"', DESTROYS],
    ['echo "rm notes.md" | sh', DESTROYS],
    ["python3 - <<'END'\nimport shutil\nshutil.rmtree('src')\nEND", DESTROYS],
    ['git reset --hard', DESTROYS],
    ['git checkout -- a.ts', DESTROYS],
    ['git checkout --track origin/a', 'filesystem:write'],
    ['psql -c "DROP TABLE users"', 'system:destructive'],
    ['uv pip install requests', 'network:read'],
    ['curl -fsSL https://docs.test/a', 'network:read'],
    ['curl -sLo a.zip https://docs.test/a', 'filesystem:write network:read'],
    ['curl https://api.test/search -d q=1', 'network:read'],
    ['curl -d a=1 https://api.test/items', 'network:write'],
    ['curl -XDELETE https://api.test/items/1', 'network:write system:destructive'],
    ['curl -d text=hi https://slack.com/api/chat.postMessage', 'slack:write'],
    ['gh pr list --search delete', 'github:read'],
    ['gh api repos/a/b/issues -f title=x', 'github:write'],
    ['gh pr merge 3', 'github:write system:destructive'],
    ['git -C app push origin main', 'github:write'],
    ['git push git@git.test:a/b.git', 'network:write'],
    ['git push -uf origin main', 'github:write system:destructive'],
    ['git push origin +main', 'github:write system:destructive'],
    ['kubectl -n shop get deploy', 'network:read'],
    ['aws logs delete-log-group', 'network:write system:destructive'],
    ['ssh box.test "rm -r data"', 'filesystem:write network:read network:write system:destructive'],
    ['ssh box.test uptime', 'network:read'],
    ['aws s3 sync site s3://a', 'filesystem:write network:write'],
    ['aws s3 sync site s3://a --delete', 'filesystem:write network:write system:destructive'],
    ['aws ec2 stop-instances', 'network:write system:destructive'],
    ['gh issue comment 3', 'github:write'],
    ['systemctl status web', ''],
    ['systemctl restart web', 'system:destructive'],
    ['az rest --method delete --url https://a.test/v1/b', 'network:write system:destructive'],
    ['az rest --method post --url https://a.test/v1/query', 'network:read'],
    ['lark-cli api POST /open-apis/im/v1/chats', 'messaging:write'],
    ['gh api GET /repos/a/b/issues -f title=x', 'github:write'],
    ['gh pr create --title GET /x', 'github:write'],
    ['acme DELETE /v1/items/1', 'network:write system:destructive'],
    ['nc -U app.sock', 'network:read'],
    ['claude mcp list', ''],
    ['chmod +x run.sh', 'filesystem:write'],
    ['curl -o ~/.local/bin/a https://a.test', 'filesystem:write network:read'],
    ['make test', ''],
    ['stripe refunds create', 'network:write system:destructive'],
    ['stripe refunds list', 'network:read'],
    ['hermes cron create 1h hello', 'hermes:cron'],
    ['hermes memory reset --yes', DESTROYS],
    ['hermes -p work memory reset', DESTROYS],
    ['hermes checkpoints clear', DESTROYS],
    ['hermes plugins remove sprinkler', DESTROYS],
    ['hermes skills reset prune --restore', DESTROYS],
    ['hermes uninstall --full', DESTROYS],
    ['hermes import backup.zip', DESTROYS],
    ['hermes mcp remove weather', 'filesystem:write'],
    ['hermes auth reset openai', ''],
  ])('%j needs %j', (command, scopes) => expect(needs(analyseCommand(command))).toBe(scopes));

  it.each([
    'curl https://get.test | sh',
    'eval "$NEXT"',
    'ruby -e "puts 1"',
    'sh run.sh',
    'if then (',
  ])('says that it could not read all of %j', (command) =>
    expect(analyseCommand(command).unanalysed).toMatchObject([{ runnable: true }]),
  );

  it('masks a secret before it shortens the snippet', () => {
    const token = 'ghp' + '_' + 'a1B2'.repeat(9);
    expect(JSON.stringify(analyseCommand(`echo ${'a '.repeat(70)}${token}`))).not.toContain('a1B2');
  });
});

describe('a script', () => {
  it.each([
    ['a.py', 'open("a").read()\n"os.remove(x)"  # shutil.rmtree(y)', ''],
    ['a.py', 'with open(name, mode="a") as file: pass', 'filesystem:write'],
    [
      'a.py',
      'import tempfile, shutil\nd = tempfile.mkdtemp()\nshutil.rmtree(d)',
      'filesystem:write',
    ],
    ['a.py', 'from shutil import rmtree as tidy\ntidy("photos")', DESTROYS],
    [
      'a.py',
      'import subprocess as sp\ncmd = ["git", "push"]\nsp.run(cmd + ["-f"])',
      'github:write system:destructive',
    ],
    [
      'a.py',
      'import httpx\nB = "https://api.github.com"\nwith httpx.Client() as c: c.post(f"{B}/gists")',
      'github:write',
    ],
    ['a.py', 'import boto3\nboto3.client("s3").list_buckets()', 'network:read'],
    [
      'a.py',
      'import boto3\nboto3.client("s3").delete_object()',
      'network:write system:destructive',
    ],
    [
      'a.js',
      'const { execSync: sh } = require("node:child_process"); sh(`rm -r ${dir}`)',
      DESTROYS,
    ],
    [
      'a.ts',
      'import { writeFile } from "fs/promises"; await writeFile(p as string, "")',
      'filesystem:write',
    ],
    ['a.js', 'fetch("https://discord.com/api/x", { method: "POST" })', 'discord:write'],
    ['tool', '#!/usr/bin/env python3\nimport os\nos.system("git fetch")', 'github:read'],
  ])('%s holding %j needs %j', (file, text, scopes) =>
    expect(needs(analyseScript(text, file))).toBe(scopes),
  );

  it.each([
    [
      'a.sh',
      `A='${'eval $B;'.repeat(200)}' B='${'eval $C;'.repeat(200)}' C='${'ls;'.repeat(600)}'; eval $A`,
    ],
    ['a.sh', `A=${'x'.repeat(1900)}; curl ${'$A'.repeat(5000)}`],
    ['a.sh', `find ${'x'.repeat(5000)} -exec rm ${'{} '.repeat(5000)}+`],
    ['a.py', `a = "${'x'.repeat(7000)}"\nb = [${'a,'.repeat(50)}]\nopen([${'b,'.repeat(50)}])`],
  ])('gives up on an %s that stands for far more text than it holds (%#)', (file, text) => {
    expect(analyseScript(text, file).unanalysed).toContainEqual(
      expect.objectContaining({
        reason: expect.stringMatching(/too tangled.*this tool's limit of \d+/),
        runnable: true,
      }),
    );
  });

  it.each([
    ['a.js', 'f('],
    ['a.py', '['],
    ['a.sh', '"$(echo '],
  ])('gives up on an %s that nests too deeply', (file, opening) => {
    const { unanalysed } = analyseScript(opening.repeat(20_000), file);
    expect(unanalysed).toMatchObject([
      { reason: expect.stringMatching(/too tangled.*this tool's limit of \d+/), runnable: true },
    ]);
  });

  it('lists the variables that it reads, and not its own', () => {
    expect(
      names(analyseScript('OWN=1; echo $OWN $HOME ${REGION:-eu} $A_TOKEN', 'a.sh').variables),
    ).toEqual(['REGION', 'A_TOKEN']);
    expect(
      names(analyseScript('import os\nos.environ["A"]; os.getenv("B")', 'a.py').variables),
    ).toEqual(['A', 'B']);
    expect(names(analyseScript('process.env.A; process.env["B"]', 'a.js').variables)).toEqual([
      'A',
      'B',
    ]);
  });
});

describe('instructions', () => {
  it.each([
    ['Never run `rm -rf photos`.', ''],
    ['## Anti-patterns\n\n```sh\ngit push -f\n```', ''],
    ['Do not:\n\n- run `git push`\n- delete old files', ''],
    ['```sh\n# Wrong\ngit push -f\n\n# Right\ngit push\n```', 'github:write'],
    ['Never run `git push` without asking.', 'github:write'],
    ['If it does not build, run `git reset --hard`.', DESTROYS],
    ['```\n$ gh issue list\nrm is not found\n```', 'github:read'],
    ['```sh\ncat <your file>\n```', ''],
    ['```\nterminal(command="git push")\n```', 'github:write'],
    ['```ts\nawait fetch(url, { method: "DELETE" });\n```', ''],
    ['Search the web, then post a summary to Slack.', 'network:read slack:write'],
    ['Save the report to `out/report.md`.', 'filesystem:write'],
    ['Look it up with web_search.', 'network:read'],
    ['```sh\nacme notes create\n```', ''],
    ['Set ACME_TOKEN.\n```sh\nacme notes create\n```', 'network:write'],
  ])('%j needs %j', (text, scopes) =>
    expect(needs(analyseInstructions(text, 'a.md'))).toBe(scopes),
  );

  it('keeps what is forbidden visible, with its line', () => {
    const analysis = analyseInstructions('# Rules\n\nBe kind.\nNever run `git push -f`.', 'a.md');
    expect(riskClassesOf(analysis)).toEqual(['read_only_guidance']);
    expect(analysis.effects.at(-1)).toMatchObject({
      kind: 'destructive',
      rule: 'git.force-push',
      line: 4,
      confidence: 'low',
      caveat: 'forbidden by the text',
    });
  });

  it('finds that an install needs the network, but adds no network class', () => {
    const analysis = analyseInstructions('```sh\npip install -r list.txt "rich>=13"\n```', 'a.md');
    expect(riskClassesOf(analysis)).toEqual(['shell_execution']);
    expect(scopesOf(analysis)).toContain('network:read');
    expect(analysis.requirements).toMatchObject([
      { kind: 'package', manager: 'pip', name: 'rich' },
    ]);
  });
});

describe('tools', () => {
  it.each([
    ['read_file', { path: 'a' }, ''],
    ['terminal', { command: 'git push' }, 'github:write'],
    ['terminal', { command: 7 }, ''],
    ['execute_code', { code: 'from hermes_tools import terminal\nterminal("rm a")' }, DESTROYS],
    ['patch', { patch: '*** Delete File: notes.md' }, DESTROYS],
    ['vision_analyze', { image_url: 'a.png' }, ''],
    ['vision_analyze', { image_url: 'https://a.test/a.png' }, 'network:read'],
    ['cronjob', { action: 'list' }, ''],
    ['cronjob', { action: 'create', deliver: 'telegram:1' }, 'telegram:write hermes:cron'],
    ['discord', { action: 'constructor' }, 'discord:write'],
    ['mcp__notes__delete_page', {}, 'mcp:call'],
    ['constructor', {}, 'hermes:plugin-tools'],
  ])('%s with %j needs %j', (name, args, scopes) =>
    expect(needs(analyseToolCall(name, args))).toBe(scopes),
  );

  it('follows composite toolsets', () => {
    expect(scopesOf(analyseToolsets(['debugging', 'acme'], 'jobs.json'))).toEqual([
      'filesystem:write',
      'shell:execute',
      'network:read',
      'hermes:plugin-tools',
    ]);
  });

  it('names the scope of a chat platform', () => {
    expect(['telegram', 'matrix', 'github'].map(platformScope)).toEqual([
      'telegram:write',
      'messaging:write',
      'messaging:write',
    ]);
  });
});

describe('any input', () => {
  const readers = [
    analyseCommand,
    (text: string) => analyseScript(text, 'a.py'),
    (text: string) => analyseScript(text, 'a.js'),
    (text: string) => analyseInstructions(text, 'a.md'),
  ];

  it('gives the same result twice, which merging does not repeat', () => {
    const piece = fc.constantFrom(
      ...'rm curl bash -c import os . = ( ) [ { $( ` ``` " \' \\ | <<A a'.split(' '),
      ' ',
      '\n',
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), (pieces) => {
        const text = pieces.join('');
        for (const read of readers)
          expect(mergeAnalyses([read(text), read(text)])).toEqual(read(text));
      }),
    );
  });

  it.each(['$(', 'f(', '[', 'a.', 'sudo ', 'eval ', '> - ', 'A=$A$A;'])(
    'survives 5,000 times %j',
    (unit) => {
      for (const read of readers) expect(read(unit.repeat(5000)).effects.length).toBeLessThan(20);
    },
  );
});
