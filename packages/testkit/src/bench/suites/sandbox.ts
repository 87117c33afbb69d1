import { join } from 'node:path';
import { writeHermesHome } from '../../hosts/hermes-home.ts';
import { ScratchUser } from '../../hosts/scratch-user.ts';
import { call, say } from '../../model/script.ts';
import { ScriptedModel } from '../../model/scripted-model.ts';
import type { Benchmark } from '../benchmark.ts';
import { median } from '../measure.ts';

const COMMANDS = 50;
const ROUNDS = 3;
const GRANT = 'filesystem:read,filesystem:write,hermes:launch,shell:execute';

const benchmark: Benchmark = async (folder) => {
  const model = await ScriptedModel.start();
  const user = new ScratchUser(folder);
  writeHermesHome(join(user.home, '.hermes'), model.url);
  const commands = Array.from({ length: COMMANDS }, (_, index) =>
    call('terminal', { command: `echo $((${index} + 1000))` }),
  );
  const cue = model.on('Many commands.', ...commands, say('Finished.'));

  async function timed(mode: 'required' | 'off'): Promise<number> {
    const start = performance.now();
    const flags = ['--allow', GRANT, '--sandbox', mode];
    const { code, stdout } = await user.binary('agent-runner', ['run', cue, ...flags]);
    if (
      code !== 0 ||
      !model
        .toolResults(cue)
        .at(-1)
        ?.includes(String(COMMANDS + 999))
    )
      throw new Error(`The commands did not all run:\n${stdout}`);
    return performance.now() - start;
  }

  const ratios: number[] = [];
  await timed('off');
  for (let round = 0; round < ROUNDS; round++)
    ratios.push((await timed('required')) / (await timed('off')));
  await model.close();
  return [
    {
      what: `${COMMANDS} trivial commands, time that the sandbox adds to a run`,
      value: (median(ratios) - 1) * 100,
      unit: '%',
    },
  ];
};

export default benchmark;
