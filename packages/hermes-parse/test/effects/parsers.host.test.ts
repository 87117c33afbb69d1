import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hosts, output, REPOSITORY_ROOT } from '@ouroboros-hermes/testkit';
import ts from 'typescript';
import { expect, it } from 'vitest';
import { parseJavaScript } from '../../src/syntax/javascript/parse-javascript.ts';
import { parsePython } from '../../src/syntax/python/parse-python.ts';
import { calledNames } from './calls.ts';

function filesIn(folders: string[], ending: RegExp): string[] {
  return folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((path) => ending.test(path))
      .map((path) => join(folder, path)),
  );
}

const inHermes = (...names: string[]): string[] =>
  names.map((name) => join(hosts.hermesSource, name));

it("sees the calls that Python sees in Hermes's skills and tools", async () => {
  const files = filesIn(inHermes('skills', 'optional-skills', 'tools'), /\.py$/);
  const python = join(hosts.hermesEnvironment, 'bin', 'python');
  const answer = await output(python, [join(import.meta.dirname, 'python_calls.py')], {
    input: JSON.stringify(files),
  });
  const expected = JSON.parse(answer) as Record<string, string[]>;
  expect(files.length).toBeGreaterThan(100);
  for (const file of files) {
    const program = parsePython(readFileSync(file, 'utf8'));
    expect.soft(calledNames(program), file).toEqual(expected[file]);
    expect.soft(program.errorAt, file).toBeUndefined();
  }
});

it("sees every call that TypeScript sees in Hermes's scripts and in our own code", () => {
  const ours = ['core', 'hermes-parse'].map((name) =>
    join(REPOSITORY_ROOT, 'packages', name, 'src'),
  );
  const files = filesIn(
    [...inHermes('skills', 'optional-skills', 'plugins'), ...ours],
    /\.[cm]?[jt]sx?$/,
  );
  expect(files.length).toBeGreaterThan(100);
  for (const file of files) {
    const text = readFileSync(file, 'utf8');
    const program = parseJavaScript(text);
    const seen = calledNames(program);
    // A method's signature in a type can pass for a call, so we may see more.
    const missed: string[] = [];
    for (const name of namesCalledIn(ts.createSourceFile(file, text, ts.ScriptTarget.Latest))) {
      if (seen.includes(name)) seen.splice(seen.indexOf(name), 1);
      else missed.push(name);
    }
    expect.soft(missed, file).toEqual([]);
    expect.soft(program.errorAt, file).toBeUndefined();
  }
});

function namesCalledIn(node: ts.Node, names: string[] = []): string[] {
  if (ts.isCallExpression(node) || (ts.isNewExpression(node) && node.arguments)) {
    const callee = node.expression;
    if (ts.isIdentifier(callee)) names.push(callee.text);
    if (ts.isPropertyAccessExpression(callee)) names.push(callee.name.text);
  }
  node.forEachChild((child) => void namesCalledIn(child, names));
  return names;
}
