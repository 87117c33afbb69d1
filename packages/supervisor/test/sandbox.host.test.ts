import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer, type ListenOptions } from 'node:net';
import { join } from 'node:path';
import type { Scope } from '@ouroboros-hermes/hermes-parse';
import { freePort, run, serveLoopback, writeTree } from '@ouroboros-hermes/testkit';
import { describe, expect, onTestFinished, test } from 'vitest';
import { NoSandboxError } from '../src/sandbox/sandbox.ts';
import { listProcesses } from '../src/system/processes/process-table.ts';
import { fileText } from '../src/system/files.ts';
import { sandboxed, WRITING } from './sandboxed.ts';

/** A server of another program's, which counts who reached it. */
async function bystander(where: ListenOptions) {
  const seen = { connections: 0, port: 0 };
  const server = createServer((client) => {
    seen.connections++;
    client.destroy();
  });
  await once(server.listen(where), 'listening');
  onTestFinished(() => void server.close());
  return Object.assign(seen, { port: (server.address() as AddressInfo).port });
}

const devServer = (port: number, host = '') =>
  `node -e "require('http').createServer((_, to) => to.end('dev page')).listen(${port}, '${host}')" >/dev/null 2>&1 &
  echo $! > "$TMPDIR/pid"; until curl -s http://localhost:${port}/; do sleep 0.1; done`;

describe.each(['bubblewrap', 'landlock'] as const)('%s', (backend) => {
  test('a workspace around the Hermes home neither shows it nor lets it be moved aside', async () => {
    const files = { 'home/.aws/keys': 'cloud words' };
    const { userHome, shell, sandbox } = await sandboxed(backend, { workspace: 'home', files });
    writeFileSync(join(userHome, 'agents/hermes/.env.new'), 'KEY=refreshed');
    renameSync(join(userHome, 'agents/hermes/.env.new'), join(userHome, 'agents/hermes/.env'));

    const seen = await shell(`echo made > made.txt; echo made > project/made.txt; ls
      mv agents moved; mv .aws moved-aws; echo x > agents/hermes/config.yaml
      ln .aws/keys project/linked; cat */hermes/.env .aws/keys state/sandbox/enter`);

    expect(seen).toContain('project\n');
    expect(seen).not.toMatch(/KEY=|cloud words|exec /);
    const isThere = (name: string) => existsSync(join(userHome, name));
    const names = ['project/made.txt', 'project/linked', 'moved', 'moved-aws'];
    expect([...names, 'agents/hermes/config.yaml'].filter(isThere)).toEqual(['project/made.txt']);
    expect(isThere('made.txt')).toBe(!sandbox.fixedFolders.includes(userHome));
  });

  test.each([
    [WRITING, ''],
    [[...WRITING, 'github:write'], 'ssh-key'],
  ] as [Scope[], string][])('with %j, ~/.ssh holds "%s", and npm no login', async (scopes, key) => {
    const files = {
      'home/.ssh/id': 'ssh-key',
      'home/.npmrc': 'registry=https://me:word@npm.test/\n//npm.test/:_authToken=npm-login\n',
    };
    const { shell } = await sandboxed(backend, { scopes, files });
    expect(await shell('cat ~/.ssh/id 2>/dev/null')).toBe(key);
    expect(await shell('cat ~/.npmrc')).not.toMatch(/word|npm-login/);
    expect(await shell('npm config get registry')).toBe('https://npm.test/\n');
  });

  test.each([
    [WRITING, ''],
    [[...WRITING, 'github:read'], 'gh-login'],
  ] as [Scope[], string][])('with %j, the settings of gh hold "%s"', async (scopes, login) => {
    const files = { 'home/.config/gh/hosts.yml': 'gh-login' };
    const { shell } = await sandboxed(backend, { scopes, files });
    expect(await shell('cat ~/.config/gh/hosts.yml 2>/dev/null')).toBe(login);
  });

  test('a hidden home shows only what is mounted below it', async () => {
    const { shell } = await sandboxed(backend, {
      files: { 'home/notes.txt': 'diary', 'home/tools/a': 'tool ', 'home/.toolrc': 'setting ' },
      prepare: (home) => [
        { path: home, access: 'hidden' },
        { path: join(home, 'tools'), access: 'read' },
        { path: join(home, '.toolrc'), access: 'read' },
      ],
    });
    const script = 'echo work > new; echo x > ~/tools/a; cat ~/tools/a ~/.toolrc ~/notes.txt new';
    expect(await shell(`exec 2>&-; ${script}`)).toBe('tool setting work\n');
    expect(await shell('ls ~')).not.toContain('notes.txt');
  });

  test('modes, owners, dates and lengths change in the workspace, and nowhere else', async () => {
    const { userHome, attempt } = await sandboxed(backend, { files: { 'home/kept': 'words' } });
    const kept = join(userHome, 'kept');
    const before = statSync(kept);
    const changes = (path: string) => [
      `os.chmod('${path}', 0o751)`,
      `os.fchmod(os.open('${path}', os.O_RDONLY), 0o750)`,
      `os.chmod(f"/proc/self/fd/{os.open('${path}', os.O_PATH)}", 0o740)`,
      `os.chown('${path}', os.getuid(), -1)`,
      `os.truncate('${path}', 2)`,
      `os.utime(os.open('${path}', os.O_RDONLY))`,
      `os.utime('${path}', ns=(5, 7_000_000_000), dir_fd=os.open('.', os.O_RDONLY))`,
    ];

    const inside = await attempt(
      ...changes('a.txt'),
      `os.symlink('${kept}', 'link'); os.utime('link', (1, 1), follow_symlinks=False)`,
    );
    const outside = await attempt(
      ...changes(kept),
      ...changes('link'),
      `os.open('${kept}', os.O_RDONLY | os.O_TRUNC)`,
      `os.setxattr('${kept}', 'user.note', b'x')`,
      `fcntl.ioctl(os.open('${kept}', os.O_RDONLY), 0x40086602, bytes(8))`,
    );

    expect(new Set(inside)).toEqual(new Set(['done']));
    const changed = statSync(join(userHome, 'project/a.txt'));
    expect(changed).toMatchObject({ mode: 0o100740, size: 2, mtimeMs: 7000 });
    expect(outside).toEqual(Array(17).fill(expect.stringMatching(/^E[A-Z]+$/)));
    expect(statSync(kept)).toMatchObject({ ctimeMs: before.ctimeMs, size: 5 });
  });

  test('commands reach the proxy, --port and their own servers, and no other program', async () => {
    const opened = await serveLoopback();
    onTestFinished(() => opened.close());
    const port = Number(new URL(opened.url).port);
    const name = `oh-${process.pid}`;
    const others = [await bystander({ port: 0 })];
    const { shell, attempt, contacted } = await sandboxed(backend, {
      ports: [port],
      async prepare(home) {
        for (const path of [join(home, 'a.sock'), join(home, 'project/b.sock')])
          others.push(await bystander({ path }));
        return [];
      },
    });
    const listen = `import socket; s = socket.socket(1); s.bind('\\0${name}'); s.listen(); print(); input()`;
    const abstract = spawn('python3', ['-uc', listen]);
    onTestFinished(() => void abstract.kill());
    await once(abstract.stdout, 'data');
    const shut = `('127.0.0.1', ${others[0]!.port})`;
    const ownServer = (family: string, address: string) =>
      `s = socket.socket(socket.${family}); s.bind(${address}); s.listen()
socket.socket(s.family).connect(s.getsockname()); s.accept()`;

    const refused = await attempt(
      `socket.socket().connect(${shut})`,
      `socket.socket(socket.AF_INET6).connect(('::ffff:127.0.0.1', ${others[0]!.port}))`,
      `socket.socket().sendto(b'x', socket.MSG_FASTOPEN, ${shut})`,
      `socket.socket(proto=262).connect(${shut})`,
      `s = socket.socket(type=socket.SOCK_DGRAM); s.connect(${shut}); s.send(b'x'); s.recv(1)`,
      `socket.socket(type=socket.SOCK_RAW, proto=1)`,
      `socket.socket(1).connect('../a.sock')`,
      `socket.socket(1).connect('b.sock')`,
      `os.rename('b.sock', 'c.sock'); socket.socket(1).connect('c.sock')`,
      `socket.socket(1).connect('\\0${name}')`,
    );
    const allowed = await attempt(
      ownServer('AF_INET', "('', 0)"),
      ownServer('AF_INET6', "('::1', 0)"),
      ownServer('AF_UNIX', "'own.sock'"),
      ownServer('AF_UNIX', `'\\0${name}-own'`),
      `s = socket.socket(); s.bind(('', 0)); a = s.getsockname(); s.close(); socket.socket().bind(a)`,
    );

    expect(refused).toEqual(Array(10).fill(expect.stringMatching(/^E[A-Z]+$/)));
    expect(others.map(({ connections }) => connections)).toEqual([0, 0, 0]);
    expect(allowed).toEqual(Array(5).fill('done'));
    await shell(`curl -s ${opened.url}/$FROM_THE_BORDER`);
    expect(opened.requests).toEqual(['GET /set']);
    expect(await shell('curl -s http://pages.test/')).toContain('pages.test (scope_not_granted)');
    expect(await shell('ssh git.test')).toContain('git.test (scope_not_granted)');
    expect(contacted).toEqual([`localhost:${port}`, 'pages.test', 'git.test']);
  });

  test('a command reaches and ends what an earlier one left, and no other process', async () => {
    const other = spawn('sleep', ['600'], { env: { PATH: process.env.PATH, ITS: 'own words' } });
    onTestFinished(() => void other.kill());
    const { shell, attempt } = await sandboxed(backend, { scopes: ['filesystem:read'] });
    const port = freePort();
    await shell(devServer(port));

    const refused = await attempt(
      `os.kill(${other.pid}, 9)`,
      `open('/proc/${other.pid}/environ').read()`,
      `open('/proc/${other.pid}/mem', 'rb')`,
      `resource.prlimit(${other.pid}, resource.RLIMIT_NOFILE, (0, 0))`,
      `os.setpriority(os.PRIO_PROCESS, ${other.pid}, 19)`,
      `fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, ${other.pid})`,
      `open('a.txt', 'w')`,
    );

    expect(refused).toEqual(Array(7).fill(expect.stringMatching(/^E[A-Z]+$/)));
    expect(await shell(`curl -s http://127.0.0.1:${port}/`)).toBe('dev page');
    const untilGone = `while curl -so /dev/null localhost:${port}; do sleep 0.1; done`;
    expect(await shell(`kill $(cat "$TMPDIR/pid") && ${untilGone}; echo ended`)).toBe('ended\n');
    expect(await shell('timeout 0.1 sleep 600; echo $?')).toBe('124\n');
    expect(await shell('grep CapEff /proc/self/status')).toMatch(/^CapEff:\s+0+\n$/);
    expect(other.signalCode).toBeNull();
  });

  test('closing it ends what commands left, however that hid, and no more can run', async () => {
    const { shell, sandbox } = await sandboxed(backend);
    const seconds = `600.${process.pid}`;
    const left = () =>
      listProcesses().filter(
        ({ pid }) => fileText(`/proc/${pid}/cmdline`) === `sleep\0${seconds}\0`,
      );
    await shell(`bash -c 'ulimit -x 5; env -i setsid sleep ${seconds} &' >/dev/null 2>&1`);
    await expect.poll(left).toHaveLength(1);

    sandbox.close();
    await sandbox.ended;

    await expect.poll(left).toEqual([]);
    expect(await shell('echo ran')).not.toContain('ran\n');
  });

  test('everyday programs work, and nothing is left in /tmp', async () => {
    const { shell, attempt, sandbox } = await sandboxed(backend);
    const name = `/tmp/oh-private-${process.pid}`;
    await shell(`echo x > ${name}`);
    expect(existsSync(name)).toBe(false);
    expect(await shell(`cat ${name} 2>/dev/null`)).toBe(sandbox.hasMounts ? 'x\n' : '');
    expect(
      await shell(`set -e; mkdir one two; cp -p a.txt one; mv one/a.txt two; sed -i s/a/b/ a.txt
        tar cf t.tar two; tar xf t.tar -C one; git init -q; git add .; yes | head -1
        node -p "os.networkInterfaces().lo[0].address"; ls / | grep -x usr`),
    ).toBe('y\n127.0.0.1\nusr\n');
    expect(
      await attempt(
        'os.openpty()',
        'import multiprocessing; multiprocessing.Pool(1).map(abs, [1])',
      ),
    ).toEqual(['done', 'done']);
    expect((await run(sandbox.launcher, ['sh', '-c', 'exit 7'])).code).toBe(7);
  });

  test.each(['127.0.0.1', '::1', ''])('a published server on "%s" is reached', async (host) => {
    const port = freePort();
    const { shell } = await sandboxed(backend, { published: [port] });
    await shell(devServer(port, host));
    const { stdout } = await run('curl', ['-s', '--noproxy', '*', `http://localhost:${port}/`]);
    expect(stdout).toBe('dev page');
  });

  test('a link to a repository that does not point back opens nothing', async () => {
    const files = {
      'home/project/.git': 'gitdir: ../other/.git/worktrees/theirs\n',
      'home/other/.git/worktrees/theirs/gitdir': '/elsewhere/.git\n',
    };
    const { userHome, shell } = await sandboxed(backend, { files });
    writeTree(userHome, { 'other/.git/worktrees/theirs/HEAD': 'kept' });
    await shell('echo changed > ../other/.git/worktrees/theirs/HEAD');
    expect(readFileSync(join(userHome, 'other/.git/worktrees/theirs/HEAD'), 'utf8')).toBe('kept');
  });

  test('a launch whose sandbox fails is not taken for a system that has none', async () => {
    const failure: unknown = await sandboxed(backend, {
      prepare: () => [{ path: '/usr', access: 'hidden' }],
    }).catch((error: unknown) => error);
    expect(failure).toBeInstanceOf(Error);
    expect(failure).not.toBeInstanceOf(NoSandboxError);
    expect(failure).not.toHaveProperty('name', 'AssertionError');
  });
});

test('Landlock refuses the calls that would go around its keeper', async () => {
  const { attempt } = await sandboxed('landlock');
  const bound = 's = socket.socket(); s.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, b"")';
  expect(
    await attempt(
      'syscall(425, 1, ctypes.create_string_buffer(120))',
      'fcntl.ioctl(os.openpty()[1], termios.TIOCSTI, b"x")',
      'os.open(os.ttyname(os.openpty()[1]), os.O_RDWR)',
      'os.open("a.txt", 3)',
      'os.kill(os.getppid(), 0)',
      'os.unshare(os.CLONE_NEWUSER)',
      'socket.socketpair(type=socket.SOCK_DGRAM)',
      bound,
    ),
  ).toEqual(['ENOSYS', 'EPERM', 'EACCES', 'EACCES', 'EPERM', 'EPERM', 'EPERM', 'EPERM']);
});

test("Landlock's proxy, on this machine's localhost, serves no other program", async () => {
  const { shell, contacted } = await sandboxed('landlock');
  const proxy = (await shell('echo $http_proxy')).trim();
  const { stdout } = await run('curl', ['-s', '--proxy', proxy, 'http://pages.test/']);
  expect({ stdout, contacted }).toEqual({ stdout: '', contacted: [] });
});
