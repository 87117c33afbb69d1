export { defaultHermesHome } from './hermes-home.ts';
export type { ChosenRelease } from './choose-release.ts';
