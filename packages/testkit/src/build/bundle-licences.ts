import type { Plugin } from 'rolldown';
import { licenceNotice } from './licence-notice.ts';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/** Writes `<entry>.LICENSE.txt` beside a bundle, with the licence of every package inside it. */
export function bundleLicences(): Plugin {
  return {
    name: 'bundle-licences',
    generateBundle(_options, bundle) {
      const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
      const folders = chunks
        .flatMap(({ modules }) => Object.entries(modules))
        .filter(([, { renderedLength }]) => renderedLength > 0)
        .flatMap(([path]) => PACKAGE_FOLDER.exec(path) ?? []);
      this.emitFile({
        type: 'asset',
        fileName: `${chunks.find(({ isEntry }) => isEntry)?.name}.LICENSE.txt`,
        source: [...new Set(folders)].map(licenceNotice).sort().join('\n'),
      });
    },
  };
}
