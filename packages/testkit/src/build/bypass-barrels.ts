import { readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Options } from 'tsup';

type EsbuildPlugin = NonNullable<Options['esbuildPlugins']>[number];

const LIBRARY = /^@ouroboros-hermes\/(core|hermes-parse)(?:\/(internal))?$/;
const NAMED_CLAUSE = /^(?:import|export) \{([^}]*)\} from '([^']+)'/gm;

/**
 * esbuild puts all that a library's index exports into one chunk, so every command would load zod,
 * remark and each parser. This points each named import at the file that defines it instead.
 */
export function bypassBarrels(packagesFolder: string): EsbuildPlugin {
  return {
    name: 'bypass-barrels',
    setup(build) {
      build.onLoad({ filter: /\/plugins\/[^/]+\/src\/.*\.ts$/ }, ({ path }) => ({
        loader: 'ts',
        contents: readFileSync(path, 'utf8').replace(
          NAMED_CLAUSE,
          (statement, names: string, from: string) => {
            const [, library, entry = 'index'] = LIBRARY.exec(from) ?? [];
            if (library === undefined) return statement;
            const index = join(packagesFolder, library, 'src', `${entry}.ts`);
            const homes = definitionsIn(index);
            const [keyword] = statement.split(' ');
            return valueNames(names)
              .map(
                (name) => `${keyword} { ${name} } from ${JSON.stringify(homes.get(name) ?? index)}`,
              )
              .join(';');
          },
        ),
      }));
    },
  };
}

function definitionsIn(index: string): Map<string, string> {
  const source = readFileSync(index, 'utf8');
  const beside = (path = ''): string => resolve(dirname(index), path);
  const named = [...source.matchAll(NAMED_CLAUSE)].flatMap(([, names = '', from]) =>
    valueNames(names).map((name) => [name, beside(from)] as const),
  );
  const nested = [...source.matchAll(/^export \* from '([^']+)'/gm)].flatMap(([, from]) => [
    ...definitionsIn(beside(from)),
  ]);
  return new Map([...named, ...nested]);
}

function valueNames(clause: string): string[] {
  return clause
    .split(',')
    .map((name) => name.trim())
    .filter((name) => name !== '' && !name.startsWith('type '));
}
