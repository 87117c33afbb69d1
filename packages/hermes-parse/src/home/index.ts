export { type HermesConfig, readHermesConfig } from './config.ts';
export {
  DEFAULT_PROFILE,
  defaultHermesHome,
  type Environment,
  listProfiles,
  type Profile,
  readActiveProfile,
} from './hermes-home.ts';
