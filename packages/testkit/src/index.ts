export { launchChromium, launchFirefox } from './browsers.ts';
export { checkContract } from './hosts/contract.ts';
export {
  HERMES_PIN,
  HERMES_SOURCE_PIN,
  hosts,
  isHermesAtLeast,
  OUROBOROS_PIN,
} from './hosts/pins.ts';
export { PrivateCron } from './hosts/private-cron.ts';
export { ScratchUser } from './hosts/scratch-user.ts';
export { output, run, type RunOptions, type RunResult } from './process.ts';
export { fixturePath, pluginBinary, REPOSITORY_ROOT } from './repository.ts';
export { type FileTree, readTree, removeTree, scratch, writeTree } from './scratch.ts';
export { KEYS, TerminalWindow } from './terminal-window.ts';
export { stagePlugins } from './stage.ts';
export { type HermesSettings, MODEL_KEY, writeHermesHome } from './hosts/hermes-home.ts';
export { freePort, type LoopbackServer, serveLoopback } from './loopback.ts';
export {
  call,
  callDeferred,
  hang,
  type ModelRequest,
  type Reply,
  say,
  type Step,
  textOf,
} from './model/script.ts';
export { PRICED_MODEL, ScriptedModel } from './model/scripted-model.ts';
export { type Label, readLabels, scoreVerdicts, type Verdict } from './accuracy/score.ts';
export { formatCertainty, formatScore } from './accuracy/table.ts';
export { userFolder } from './scripts/user-folder.ts';
