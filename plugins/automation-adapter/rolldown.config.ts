import { pluginBuild } from '../../rolldown.shared.ts';

export default pluginBuild;
