import { fileURLToPath } from 'node:url';
import { scratch, ScratchUser } from '@ouroboros-hermes/testkit';
import { expect, it } from 'vitest';
import { hermesTool } from '../../src/effects/tools/hermes-tools.ts';
import { toolsOfToolset } from '../../src/effects/tools/toolsets.ts';

interface Shipped {
  tools: Record<string, { toolset: string; arguments: string[] }>;
  toolsets: Record<string, string[]>;
}

const PROBE = fileURLToPath(new URL('hermes_tools.py', import.meta.url));

/** Some composites leave these two out, which changes nothing that they can reach. */
const withoutDesktopTools = (tools?: string[]) =>
  tools?.filter((name) => name !== 'read_terminal' && name !== 'close_terminal').sort();

it('knows every tool and toolset of the pinned Hermes', async () => {
  const shipped = await new ScratchUser(scratch()).python<Shipped>('hermes', PROBE);
  expect(Object.keys(shipped.tools).length).toBeGreaterThan(70);

  for (const [name, actual] of Object.entries(shipped.tools)) {
    const tool = hermesTool(name);
    expect(tool?.toolset, name).toBe(actual.toolset);
    const { command, code, patch, reads = [], writes = [], urls = [] } = tool!;
    const named = [command, code, patch, ...reads, ...writes, ...urls].filter(Boolean);
    expect(actual.arguments, name).toEqual(expect.arrayContaining(named));
  }
  for (const [name, tools] of Object.entries(shipped.toolsets)) {
    expect(withoutDesktopTools(toolsOfToolset(name)), name).toEqual(withoutDesktopTools(tools));
  }
});
