import { expect, test } from 'vitest';
import {
  environmentContract,
  type EnvironmentRequest,
  startingEnvironment,
} from './environment.ts';

const ambient = {
  PATH: '/bin',
  GH_TOKEN: 'github-value',
  OPENAI_API_KEY: 'provider-value',
  DATABASE_URL: 'postgres://me:hunter2hunter2@db/app',
  EDITOR: 'vi',
  SSH_AUTH_SOCK: '/run/agent',
  HERMES_KANBAN_TASK: '7',
};

function contract(request: Partial<EnvironmentRequest> = {}) {
  const loaded = {
    ...startingEnvironment(ambient),
    SLACK_BOT_TOKEN: 'slack-value',
    VAULT: '/vault',
  };
  return environmentContract({
    ambient,
    loaded,
    wanted: ['OPENAI_API_KEY'],
    scopes: [],
    secrets: [],
    variables: [],
    passthrough: [],
    ...request,
  });
}

test('Hermes starts with the allow-list, and gets the keys that it names later', () => {
  expect(Object.keys(startingEnvironment(ambient))).toEqual(['PATH', 'SSH_AUTH_SOCK']);
  expect(contract().additions).toEqual({ OPENAI_API_KEY: 'provider-value' });
});

test('by default commands get no secret, whether its name or its value gives it away', () => {
  const { names, commands } = contract({
    variables: ['DATABASE_URL'],
    passthrough: ['SLACK_BOT_TOKEN'],
  });
  expect(names.withheld).toEqual(['DATABASE_URL', 'GH_TOKEN', 'OPENAI_API_KEY', 'SLACK_BOT_TOKEN']);
  expect(commands.granted).toEqual([]);
  expect(names.commands).not.toContain('SSH_AUTH_SOCK');
});

test('a skill can ask for a setting, but not for a secret or the ssh agent', () => {
  expect(contract().commands.on_request).toEqual(['PATH', 'VAULT']);
});

test("a service's scope brings its own credentials only", () => {
  expect(contract({ scopes: ['github:read'] }).names.secrets).toEqual(['GH_TOKEN']);
  expect(contract({ scopes: ['slack:write', 'network:write'] }).names.secrets).toEqual([
    'SLACK_BOT_TOKEN',
  ]);
});

test('a named secret is passed and masked whatever it looks like, or reported if unset', () => {
  const { commands, secretValues, missing } = contract({
    secrets: ['EDITOR', 'NOWHERE', 'constructor'],
  });
  expect(commands.granted).toEqual(['EDITOR']);
  expect(secretValues).toContain('vi');
  expect(missing).toEqual(['NOWHERE', 'constructor']);
});
