import { type FileTree, scratch } from '@ouroboros-hermes/testkit';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  inspectTree,
  pluginFiles,
  providerCode,
  registering,
} from '../../../test/surfaces/inspect-tree.ts';
import { riskClassesOf } from '../../effects/risk-classes.ts';
import { scopesOf } from '../../effects/derive-scopes.ts';
import { parseModule } from '../../syntax/python/scoped/module.ts';
import { PythonPackage } from '../../syntax/python/scoped/package.ts';
import { Resolver } from '../../syntax/python/scoped/resolver.ts';
import { loadPluginFiles } from './plugin-files.ts';
import { findMonkeyPatches } from './monkey-patches.ts';
import { findRegistrations } from './registrations.ts';

function inspectCode(code: string, more: FileTree = {}, manifest = '') {
  return inspectTree(scratch({ ...pluginFiles('.', manifest, code), ...more })).inspected[0]!;
}

const NAMES = {
  'names.py': 'TOOL = "dig"\nclass Sun:\n  @property\n  def name(self):\n    return "sun"\n',
};

describe('registrations', () => {
  it.each([
    ['c.register_tool(toolset="t", name="dig")', 'tool dig'],
    ['for n, h in (("a", f), ("b", g)): c.register_tool(n, h)', 'tool a, tool b'],
    ['for n, h in {"a": f}.items(): c.register_command(f"my-{n}", h)', 'command my-a'],
    ['for s in [{"name": "a"}]: c.register_tool(name=s["name"])', 'tool a'],
    ['[c.register_hook("pre_" + n, f) for n in ["x", "y"]]', 'hook pre_x, hook pre_y'],
    ['from .names import TOOL\nc.register_tool(TOOL)', 'tool dig'],
    ['from . import names\nc.register_tts_provider(names.Sun())', 'tts_provider sun'],
    ['def add(ctx, n): ctx.register_tool(n)\nadd(c, "a")\nadd(c, n="b")', 'tool a, tool b'],
    ['def register(c):\n  add = getattr(c, "register_hook")\n  add("a", f)', 'hook a'],
    ['from tools.registry import registry\nregistry.register(name="dig")', 'tool dig'],
    ['c.register_tool(load_name())', 'tool undefined'],
    ['# c.register_tool("a")\n"""c.register_tool("b")"""\natexit.register(f)', ''],
  ])('%j gives %j', (code, expected) => {
    const { registrations } = inspectCode(code, NAMES);
    expect(registrations.map(({ kind, name }) => `${kind} ${name}`).join(', ')).toBe(expected);
  });

  it('does not call a tool missing where its name is known only at run time', () => {
    const code = registering('register_tool(load_name())');
    expect(inspectCode(code, {}, 'provides_tools: [dig]').neverRegistered).toEqual([]);
  });

  it("gives a model provider's endpoint, credentials and aliases", () => {
    expect(inspectCode(providerCode('pond', 'https://api.pond.example/v1'))).toMatchObject({
      plugin: { kind: 'model-provider' },
      registrations: [
        {
          endpoint: 'https://api.pond.example/v1',
          credentials: ['POND_API_KEY'],
          aliases: ['pond-alias'],
        },
      ],
      analysis: { hosts: [{ name: 'api.pond.example' }] },
    });
  });
});

describe('monkey patches', () => {
  it.each([
    ['import cron.jobs\ncron.jobs.save = f', 'rebind cron.jobs.save'],
    ['from run_agent import AIAgent as A\nA.chat, x = f, 1', 'rebind run_agent.AIAgent.chat'],
    [
      'import importlib\nm = importlib.import_module("tools.approval")\ndel m.check',
      'rebind tools.approval.check',
    ],
    ['import sys\nsys.modules.get("cli").main = f', 'rebind cli.main'],
    ['import cli\nfor n in ("a", "b"): setattr(cli, n, f)', 'rebind cli.a, rebind cli.b'],
    ['import cli\nsetattr(cli, pick(), f)', 'rebind cli.*'],
    ['import cli\nvars(cli)["a"] = f', 'rebind cli.a'],
    ['import cli\ndef wrap(m): m.a = f\nwrap(cli)', 'rebind cli.a'],
    ['def load():\n  import cli\n  return cli\nload().a = f', 'rebind cli.a'],
    ['from unittest import mock\nmock.patch("cli.a").start()', 'rebind cli.a'],
    ['from toolsets import TOOLSETS\nTOOLSETS["a"] = 1', 'mutate toolsets.TOOLSETS'],
    ['from tools import approval\napproval.PATTERNS.clear()', 'mutate tools.approval.PATTERNS'],
    ['import sys\nsys.modules["cron.jobs"] = mine', 'replace_module cron.jobs'],
    ['import cli\ncli.main.__code__ = f.__code__', 'recompile cli.main.__code__'],
    [
      'import inspect, cron.scheduler as s\nexec(inspect.getsource(s.tick).replace("a", "b"), s.__dict__)',
      'recompile cron.scheduler, recompile cron.scheduler.tick',
    ],
    ['import inspect, cli\nprint(inspect.getsource(cli))', ''],
    ['import os\nos.environ["A"] = "b"\n# cli.a = f', ''],
    ['from . import tools\ntools.a = 1', ''],
    ['import cli\ndef f(cli): cli.a = 1', ''],
    ['from run_agent import AIAgent\nmine = AIAgent()\nmine.model = "a"', ''],
    ['import cli\ndef f(a, **rest): rest["b"] = 1\nf(1, cli.A)', ''],
  ])('%j gives %j', (code, expected) => {
    const { monkeyPatches } = inspectCode(code);
    expect(monkeyPatches.map((each) => `${each.technique} ${each.target}`).join(', ')).toBe(
      expected,
    );
  });

  it('counts tests only where they would be imported', () => {
    const tests = { 'tests/test_a.py': 'import cli\ncli.a = 1' };
    expect(inspectCode('', tests).monkeyPatches).toEqual([]);
    expect(inspectCode('from .tests import test_a', tests).monkeyPatches).toHaveLength(1);
    const beside = { 'test_a.py': tests['tests/test_a.py'] };
    expect(inspectCode('class A(MemoryProvider): pass', beside).monkeyPatches).toHaveLength(1);
  });
});

describe('effects', () => {
  it('include what a registration implies', () => {
    const { analysis } = inspectCode(registering('register_platform(name="slack")'));
    expect(new Set(scopesOf(analysis))).toEqual(
      new Set(['shell:execute', 'network:read', 'slack:write', 'hermes:gateway']),
    );
  });

  it('come from all of its code, and from none of its pages', () => {
    const { analysis } = inspectCode('', {
      'send.py':
        'import os, requests\nrequests.get("https://pond.example", headers={"a": os.environ["POND_TOKEN"]})',
      'README.md': 'Run `rm -rf ~/garden`.',
    });
    expect(riskClassesOf(analysis)).toEqual(['shell_execution', 'network_access']);
    expect(analysis.variables).toMatchObject([{ name: 'POND_TOKEN', secret: true }]);
  });

  it("leave out Python's own cache, but not bytecode that ignores the source", () => {
    const hashWith = (files: FileTree) =>
      loadPluginFiles(inspectCode('', files).plugin).contentSha256;
    const compiled = (flags: number) => ({
      '__pycache__/a.pyc': Uint8Array.of(203, 13, 13, 10, flags, 0, 0, 0),
    });
    expect(hashWith(compiled(0))).toBe(hashWith({}));
    expect(inspectCode('', compiled(1)).analysis.unanalysed).toMatchObject([{ runnable: true }]);
  });

  it.each([
    ['import sqlite3', 'local'],
    [
      'import requests\nrequests.post("https://pond.example")\ndef save_config(): open("a", "w")',
      'external',
    ],
    ['import requests\nrequests.post("https://pond.example")\ndef sync(): open("a", "w")', 'both'],
    ['', 'unknown'],
  ])('of the memory provider %j are %s', (code, storage) => {
    expect(inspectCode(`class Diary(MemoryProvider): pass\n${code}`).memoryStorage).toBe(storage);
  });
});

it('reads any jumble of Python, however it refers to itself', () => {
  const line = fc.constantFrom(
    'a = b',
    'b = a + a',
    'a = [a, b]',
    'for a in a:',
    '  a.b = b',
    'def a(b):',
    '  return a(b)',
    'class b(a):',
    '  name = b().name',
    'from . import a',
    'from .a import *',
    'import',
    'c.register_tool(a)',
    'setattr(a, b)',
    'c.register_tts_provider(b())',
    'a = f"{a}{b}"',
    'b = {**a, b: a}.items()',
    'del',
    '(',
    'b = "x"',
  );
  fc.assert(
    fc.property(fc.array(line, { maxLength: 30 }), (lines) => {
      const module = parseModule('__init__.py', lines.join('\n'));
      const resolver = new Resolver(new PythonPackage(module ? [module] : [], 'pond'));
      expect(findMonkeyPatches(resolver)).toEqual([]);
      for (const found of findRegistrations(resolver))
        expect(found.line).toBeLessThanOrEqual(lines.length);
    }),
  );
});
