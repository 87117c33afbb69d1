import { basename, resolve } from 'node:path';
import type { Options } from 'tsup';
import { licenceNotice } from './licence-notice.ts';

type EsbuildPlugin = NonNullable<Options['esbuildPlugins']>[number];

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/** Writes `<entry>.LICENSE.txt` beside a bundle, with the licence of every package inside it. */
export function bundleLicences(): EsbuildPlugin {
  return {
    name: 'bundle-licences',
    setup(build) {
      const { outdir = '', entryPoints = [] } = build.initialOptions;
      const [entry] = Array.isArray(entryPoints) ? entryPoints : Object.keys(entryPoints);
      const name = typeof entry === 'string' ? basename(entry, '.ts') : entry?.out;
      build.initialOptions.metafile = true;
      build.onEnd(({ metafile, outputFiles }) => {
        const folders = Object.values(metafile?.outputs ?? {})
          .flatMap(({ inputs }) => Object.entries(inputs))
          .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
          .flatMap(([path]) => PACKAGE_FOLDER.exec(path) ?? []);
        const text = [...new Set(folders)].map(licenceNotice).sort().join('\n');
        const path = resolve(outdir, `${name}.LICENSE.txt`);
        outputFiles?.push({ path, text, contents: Buffer.from(text), hash: '' });
      });
    },
  };
}
