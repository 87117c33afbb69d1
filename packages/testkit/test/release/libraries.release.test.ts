import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import ts from 'typescript';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { output, run } from '../../src/process.ts';
import { publishedPackages } from '../../src/release/workspace.ts';
import { removeTree, writeTree } from '../../src/scratch.ts';
import { compile, examplesIn, installInFreshProject } from './fresh-project.ts';

const libraries = publishedPackages().filter(({ isPlugin }) => !isPlugin);
const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), 'utf8'));

function declaredExports(file: string) {
  const program = ts.createProgram([file], {
    module: ts.ModuleKind.NodeNext,
    noLib: true,
    types: [],
  });
  const checker = program.getTypeChecker();
  const module = checker.getSymbolAtLocation(program.getSourceFile(file)!)!;
  return checker.getExportsOfModule(module).map(({ name }) => name);
}

describe.each(libraries)('$name, installed from its tarball', ({ name, folder }) => {
  let root: string;
  let installed: string;
  const node = (code: string) =>
    run(process.execPath, ['--input-type=module', '--eval', code], { cwd: root });

  beforeAll(async () => {
    root = mkdtempSync(join(tmpdir(), 'oh-'));
    installed = join(root, 'node_modules', name);
    await installInFreshProject(folder, root);
  }, 600_000);
  afterAll(() => removeTree(root));

  it("compiles its README's examples strictly, and prints what the README shows", async () => {
    const { files, sessions } = examplesIn(installed);
    writeTree(root, files);
    await compile(root);
    expect(sessions).not.toEqual([]);
    for (const { args, printed } of sessions) {
      const options = { cwd: join(root, 'out'), env: { HOME: root } };
      expect.soft(await output(process.execPath, args, options)).toBe(printed);
    }
  });

  it('exports the pinned names, and documents every value', async () => {
    const readme = readFileSync(join(installed, 'README.md'), 'utf8');
    const entries = Object.entries<{ types?: string }>(readJson(installed, 'package.json').exports);
    const lines: string[] = [];
    for (const [path, { types }] of entries) {
      if (types === undefined) continue;
      const entry = name + path.slice(1);
      const loaded = await node(`console.log(Object.keys(await import('${entry}')).join())`);
      const values = loaded.stdout.trim().split(',');
      const typesOnly = declaredExports(join(installed, types)).filter((n) => !values.includes(n));
      expect(values.filter((value) => !new RegExp(`\`${value}[\`(]`).test(readme))).toEqual([]);
      lines.push(`# ${entry}`, ...values, ...typesOnly.sort().map((type) => `type ${type}`), '');
    }
    // A line may be added in a minor release. None may go.
    await expect(lines.join('\n')).toMatchFileSnapshot(`exports/${basename(folder)}.txt`);
  });

  it('keeps its source files to itself', async () => {
    const { stderr } = await node(`import '${name}/index'`);
    expect(stderr).toContain('ERR_PACKAGE_PATH_NOT_EXPORTED');
  });

  it('brings no other package of ours, and carries its licence', () => {
    expect(readdirSync(join(installed, '..'))).toEqual([basename(folder)]);
    expect(readdirSync(installed)).toEqual(expect.arrayContaining(['LICENSE', 'CHANGELOG.md']));
  });

  it('spells out its dependencies, so that npm can pack it too', () => {
    expect(readJson(folder, 'package.json').dependencies).toEqual(
      readJson(installed, 'package.json').dependencies,
    );
  });

  if (!name.endsWith('/core')) return;

  it('serves each JSON Schema by its path', async () => {
    for (const format of ['account', 'audit-event', 'handoff', 'manifest', 'seed']) {
      const schema = `await import('${name}/schemas/${format}.json', { with: { type: 'json' } })`;
      const { stdout } = await node(`console.log(JSON.stringify((${schema}).default))`);
      expect(JSON.parse(stdout)).toEqual(readJson(folder, 'schemas', `${format}.json`));
    }
  });
});
