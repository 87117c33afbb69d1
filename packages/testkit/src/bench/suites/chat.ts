import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { writeHermesHome } from '../../hosts/hermes-home.ts';
import { ScratchUser } from '../../hosts/scratch-user.ts';
import { ScriptedModel } from '../../model/scripted-model.ts';
import { pluginBinary } from '../../repository.ts';
import { KEYS, TerminalWindow } from '../../terminal-window.ts';
import type { Benchmark } from '../benchmark.ts';
import { median } from '../measure.ts';

const KEYSTROKES = 100;
/** A quick typist's pace. */
const PAUSE_MILLISECONDS = 60;
/** Nothing else that Hermes draws holds this letter. */
const LETTER = 'ß';

const benchmark: Benchmark = async (folder) => {
  const model = await ScriptedModel.start();
  const user = new ScratchUser(folder);
  writeHermesHome(join(user.home, '.hermes'), model.url);
  const place = { cwd: user.project, env: user.env };
  const bare = new TerminalWindow('hermes', ['chat', '--cli'], place);
  const grant = ['--allow', 'filesystem:read,hermes:launch'];
  const attached = new TerminalWindow(
    process.execPath,
    [pluginBinary('agent-runner'), 'chat', ...grant],
    place,
  );
  const samples = { bare: [] as number[], attached: [] as number[] };
  try {
    for (const window of [bare, attached]) await window.shows('❯');
    for (let key = 0; key < KEYSTROKES; key++) {
      samples.bare.push(await echoTime(bare));
      samples.attached.push(await echoTime(attached));
    }
  } finally {
    await user.binary('agent-runner', ['stop', 'last']);
    await Promise.all([bare.close(), attached.close(), model.close()]);
  }
  const [bareEcho, attachedEcho] = [median(samples.bare), median(samples.attached)];
  return [
    { what: "A keystroke's echo in bare Hermes", value: bareEcho, unit: 'ms' },
    {
      what: "A keystroke's echo, attached / bare",
      value: attachedEcho / bareEcho,
      unit: 'x',
    },
    {
      what: "A keystroke's echo, added by attaching",
      value: attachedEcho - bareEcho,
      unit: 'ms',
    },
  ];
};

export default benchmark;

async function echoTime(window: TerminalWindow): Promise<number> {
  const start = performance.now();
  const end = await new Promise<number>((resolve) => {
    const listener = window.pty.onData((text) => {
      if (!text.includes(LETTER)) return;
      listener.dispose();
      resolve(performance.now());
    });
    window.type(LETTER);
  });
  window.type(KEYS.clearLine);
  await sleep(PAUSE_MILLISECONDS);
  return end - start;
}
