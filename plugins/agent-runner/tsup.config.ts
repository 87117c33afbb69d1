import type { Options } from 'tsup';
import { pluginBuild } from '../../tsup.shared.ts';

export default [
  { ...pluginBuild, clean: ['!supervisor.js'] },
  // One file, read at the start: an upgrade may replace this folder while a supervisor runs.
  {
    ...pluginBuild,
    entry: { supervisor: 'src/supervisor/main.ts' },
    splitting: false,
    clean: false,
  },
] satisfies Options[];
