// What Ouroboros runs. It installs a source folder without complaint, and builds nothing.
import { existsSync } from 'node:fs';

const bundle = new URL('dist/cli.js', import.meta.url);
if (existsSync(bundle)) await import(bundle.href);
else {
  process.exitCode = 1;
  process.stderr
    .write(`error: hermes-agent-runner was installed from its source, which Ouroboros cannot build.
To build and install it, with the repository's URL in place of URL:
  npx --yes --package git+URL ooo-hermes install
`);
}
