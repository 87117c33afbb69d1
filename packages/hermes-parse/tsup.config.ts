import { libraryBuild } from '../../tsup.shared.ts';

export default {
  ...libraryBuild,
  entry: {
    index: 'src/index.ts',
    outline: 'src/skills/outline/index.ts',
    surfaces: 'src/surfaces/index.ts',
  },
};
