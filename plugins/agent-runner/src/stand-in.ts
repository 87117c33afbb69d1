// What the launcher of `runtime on` runs, where Ouroboros would have run Hermes.
import { plugin } from './plugin.ts';
import { standIn } from './stand-in/serve.ts';

const [stateDir = '', ...words] = process.argv.slice(2);
await standIn(stateDir, words, plugin);
