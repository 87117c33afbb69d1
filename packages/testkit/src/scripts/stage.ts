import { resolve } from 'node:path';
import { stagePlugins } from '../stage.ts';
import { userFolder } from './user-folder.ts';

const [destination] = process.argv.slice(2);
if (destination === undefined) {
  console.error('Name the folder to stage into: npm run stage -- DIR');
  process.exit(2);
}
for (const folder of stagePlugins(resolve(userFolder(), destination))) console.log(folder);
