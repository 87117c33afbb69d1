import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { readPolicy } from './read-policy.ts';
import { policySchema } from './schema.ts';

function read(content: string | Buffer) {
  const file = join(scratch(), 'hermes-policy.yaml');
  writeFileSync(file, content);
  const { source, ...bound } = readPolicy(file);
  expect(source).toBe(file);
  return bound;
}

const CLEAN = `only: [filesystem:write, shell:execute]
deny:
  - network:read
only_tool: ['mcp__docs__*']
host: [example.com]
sandbox: strict
timeout: 600
max_turns: 20
max_tokens: 1000000
max_cost: 0.5
idle_timeout: 60
`;
const BOUND = {
  only: ['filesystem:write', 'shell:execute'],
  deny: ['network:read'],
  tools: ['mcp__docs__*'],
  hosts: ['example.com'],
  sandbox: 'strict',
  limits: { seconds: 600, turns: 20, tokens: 1e6, cost_usd: 0.5, idle_seconds: 60 },
};

test.each([
  ['clean', CLEAN],
  ['with a version', `schema_version: 1\n${CLEAN}`],
  ['with comments and a document mark', `# Ours\n---\n\n${CLEAN}\n\n# The end\n`],
  ['from Windows', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['in UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['in capitals', CLEAN.replace(/^(?!only_tool).*/gm, (line) => line.toUpperCase())],
  ['with dashes, as the flags have them', CLEAN.replace(/^\w+/gm, (key) => key.replace('_', '-'))],
  ['with lists as a flag takes them', CLEAN.replace(/[[\]]/g, '')],
  ['with a wildcard host', CLEAN.replace('example.com', '"*.example.com"')],
  ['with grouped digits', CLEAN.replace('1000000', '1_000_000')],
  ['as JSON', JSON.stringify(parse(CLEAN))],
])('a policy that is %s reads the same', (_, content) => {
  expect(read(content)).toEqual(BOUND);
});

test('the published schema takes it too, and no other key', () => {
  expect(policySchema.safeParse(parse(CLEAN)).success).toBe(true);
  expect(policySchema.safeParse({ confirm: [] }).success).toBe(false);
});

test.each(['', '# Nothing yet\n', '---\n'])('%j narrows nothing', (content) => {
  expect(read(content)).toEqual({});
});

test.each([
  ['only: []\n\nhosts: [a.test]', /yaml:3: there is no key "hosts". The nearest is "host"/],
  ['denny: shell:execute', /yaml:1: .*nearest is "deny"/],
  ['confirm: [github:write]', /yaml:1: there is no key "confirm".*only narrows/],
  ['deny:\n  - network:read\n  - shell:exec', /yaml:3: .*nearest is "shell:execute"/],
  ['deny:\n  - shell: execute', /yaml:2: deny takes a list of names/],
  ['deny: []\nDeny: []', /yaml:2: deny is given twice/],
  ['deny: []\ndeny: []', /yaml:2: .*unique/],
  ['only:\n# - shell:execute', /yaml:1: only has no value. Write \[\]/],
  ['sandbox: off', /yaml:1: sandbox takes auto, required or strict/],
  ['host: https://example.com/x', /yaml:1: host takes another machine's name/],
  ['timeout: 10m', /yaml:1: timeout takes a plain number/],
  ['max_cost: 0,5', /yaml:1: max_cost takes a plain number/],
  ['max_turns: 0', /yaml:1: max_turns takes a plain, whole number above 0/],
  ['- shell:execute', /yaml:1: a policy has keys/],
  ['only: []\n\tdeny: []', /yaml:2: .*Mend the YAML/],
  ['only: []\n---\ndeny: []', /yaml:2: .*Mend the YAML/],
  ['schema_version: 2.0\nfuture: 1', /Upgrade hermes-agent-runner/],
  [`only: ${'['.repeat(20_000)}`, /yaml:1: /],
  ['#'.repeat(70_000), /over 64 KiB/],
])('a wrong policy is refused with its line and cause (%#)', (content, message) => {
  expect(() => read(content)).toThrow(message);
});
