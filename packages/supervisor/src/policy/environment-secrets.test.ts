import type { Scope } from '@ouroboros-hermes/hermes-parse';
import { expect, test } from 'vitest';
import { brokeredSecrets, unusableSecret } from './environment-secrets.ts';

const values = {
  GH_TOKEN: 'github-value',
  SLACK_BOT_TOKEN: 'slack-value',
  SLACK_WEBHOOK_URL: 'https://hooks.slack.com/value',
};

test.each<[string[], Scope[], Record<string, string[]>]>([
  [[], ['network:read'], {}],
  [[], ['github:read'], { GH_TOKEN: ['github.com', 'githubusercontent.com', 'ghcr.io'] }],
  [[], ['slack:write'], { SLACK_BOT_TOKEN: ['slack.com'] }],
  [['GH_TOKEN'], ['github:read'], {}],
  [['GH_TOKEN@a.test', 'GH_TOKEN@b.test'], ['github:read'], { GH_TOKEN: ['a.test', 'b.test'] }],
  [['UNSET@a.test', 'constructor@a.test'], [], {}],
])('--secret %j under %j brokers %j', (given, scopes, expected) => {
  const secrets = brokeredSecrets(given, scopes, values);
  expect(Object.fromEntries(secrets.map(({ name, hosts }) => [name, hosts]))).toEqual(expected);
});

test.each([
  ['from-a-file\r', 'line break'],
  ['abc', 'too short'],
])('the value %j stops the launch', (value, problem) => {
  const secrets = brokeredSecrets(['A@api.test'], [], { A: value });
  expect(unusableSecret(secrets)?.message).toContain(problem);
});
