import { resolve } from 'node:path';
import { StageError, stagePlugins } from '../stage.ts';
import { userFolder } from './user-folder.ts';

// pnpm passes on the `--` that npm needs.
const [destination] = process.argv.slice(2).filter((word) => word !== '--');
try {
  if (destination === undefined) {
    throw new StageError('Name the folder to stage into: npm run stage -- DIR');
  }
  for (const folder of stagePlugins(resolve(userFolder(), destination))) console.log(folder);
} catch (error) {
  if (!(error instanceof StageError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
