export { pluginBuild as default } from '../../tsup.shared.ts';
