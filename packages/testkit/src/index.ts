export { HERMES_PIN, hosts, OUROBOROS_PIN } from './hosts/pins.ts';
export { ScratchUser } from './hosts/scratch-user.ts';
export { output, run, type RunOptions, type RunResult } from './process.ts';
export { fixturePath, pluginBinary, REPOSITORY_ROOT } from './repository.ts';
export { type FileTree, readTree, scratch, writeTree } from './scratch.ts';
export { stagePlugins } from './stage.ts';
