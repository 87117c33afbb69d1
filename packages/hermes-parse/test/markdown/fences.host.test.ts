import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hosts } from '@ouroboros-hermes/testkit';
import { expect, it } from 'vitest';
import { ourFences, remarkFences } from './fences.ts';

it.each(['skills', 'optional-skills'])(
  "sees remark's fences on every page in Hermes's %s",
  (name) => {
    const root = join(hosts.hermesSource, name);
    const pages = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((path) =>
      path.endsWith('.md'),
    );
    expect(pages.length).toBeGreaterThan(200);
    for (const page of pages) {
      const markdown = readFileSync(join(root, page), 'utf8').replaceAll('\r\n', '\n');
      expect(ourFences(markdown), page).toEqual(remarkFences(markdown));
    }
  },
);
