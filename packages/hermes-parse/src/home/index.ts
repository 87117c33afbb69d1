export { defaultHermesHome } from './hermes-home.ts';
