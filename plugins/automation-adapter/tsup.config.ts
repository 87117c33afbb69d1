import { pluginBuild } from '../../tsup.shared.ts';

export default pluginBuild;
