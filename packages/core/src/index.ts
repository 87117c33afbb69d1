export { CommandError, EXIT, type ExitCode } from './errors.ts';
