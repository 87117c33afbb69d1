import { runPlugin } from '@ouroboros-hermes/core/command/run-plugin';
import { plugin } from './plugin.ts';

await runPlugin(plugin);
