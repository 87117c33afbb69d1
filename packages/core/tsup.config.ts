export { libraryBuild as default } from '../../tsup.shared.ts';
