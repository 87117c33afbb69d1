import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { call, readTree, say, writeTree } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { EVERYDAY, Rig } from '../support/rig.ts';

const rig = await Rig.create(EVERYDAY);
const { model, user } = rig;
const terminal = (command: string, more = {}) => call('terminal', { command, ...more });

test('a call is ticked once it has worked, and a cross names the call and the cause', async () => {
  writeTree(user.project, { 'package.json': '{"scripts":{"test":"exit 7"}}', 'plain.txt': '' });
  const cue = model.on(
    'cue-marks',
    terminal('echo fine'),
    terminal('npm test'),
    call('write_file', { path: 'plain.txt/below.txt', content: 'Never written.' }),
    terminal('git push origin main'),
    say('Tried.'),
  );

  const { stderr, json } = await rig.cli(['run', cue]);

  expect(stderr.match(/[✓✗].*/g)).toEqual([
    '✓ terminal  echo fine',
    '✗ terminal  npm test  exit 7',
    expect.stringMatching(/^✗ write_file {2}plain.txt\/below.txt {2}\S/),
    expect.stringMatching(/^✗ terminal {2}git push origin main {2}denied: .*github:write/),
  ]);
  expect(json.audit.files_written.filter((path: string) => path.includes('below'))).toEqual([]);
});

test('neither the model nor the record gets a known secret, however the .env spells it', async () => {
  const secrets = {
    ALERT_WEBHOOK: 'https://chat.example.test/in/greenhouse',
    REPORTS_DSN: 'host=db.example.test user=gardener',
    FEED_URL: 'https://feeds.example.test/u/7c1f0a9be2d34c55a0e1b7d9',
    SAFE_PASSPHRASE: 'seven quiet herons wading',
    SHED_TOKEN: 'tulip-bulbs-0042',
  };
  const dotenv = Object.entries(secrets).map((pair) => pair.join('='));
  const home = rig.home('keeper', {}, { '.env': `${dotenv.join('\n')}\nDB_PASSWORD=postgres\n` });
  const values = Object.values(secrets);
  writeTree(user.project, { 'leak.txt': `${values.join('\n')}\nimport postgres\n` });
  const cue = model.on(
    'cue-secrets',
    terminal('echo "token: $SHED_TOKEN" && touch "$SHED_TOKEN.log"'),
    call('read_file', { path: 'leak.txt' }),
    call('execute_code', { code: 'print(open("leak.txt").read())' }),
    say('Read.'),
  );
  const prompt = `${cue} ${values.join(' and ')}`;

  const { json, stdout } = await rig.cli(['run', prompt, '--home', home, '--secret', 'SHED_TOKEN']);

  const results = model.toolResults(cue);
  expect(results[0]).toContain('token: [masked]');
  for (const result of results.slice(1)) expect(result).toContain('import postgres');
  expect(json.changed_files.map(({ path }) => path)).toEqual([rig.inProject('[masked].log')]);
  const stored = Object.entries(readTree(rig.session(json.session_id).folder));
  for (const [name, text] of [...stored, ['stdout', stdout], ['the model', results.join()]])
    for (const value of [...values, 'herons']) expect(String(text), name).not.toContain(value);
});

test('what the model says steers no terminal and hides no text, in any file', async () => {
  const answer = 'Done\u001b]0;title\u0007\u001b[2J \u202eevil\u009b\r\nand more.';
  const { json } = await rig.cli(['run', model.on('cue-escapes', say(answer))]);

  const handoff = json.artifacts.handoff!;
  // oxlint-disable-next-line no-control-regex
  const raw = /[\u0007\u001b\u009b\u202e]/;
  const files = Object.entries(readTree(handoff));
  expect(files.flatMap(([name, text]) => (raw.test(String(text)) ? name : []))).toEqual([]);
  expect(readFileSync(join(handoff, 'answer.md'), 'utf8')).toContain(
    '\\u202eevil\\u009b\nand more.',
  );
  expect(readFileSync(join(handoff, 'follow-up.seed.yaml'), 'utf8')).toContain('\\u202eevil');
});
