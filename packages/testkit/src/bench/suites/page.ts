import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser } from 'playwright-core';
import { launchChromium } from '../../browsers.ts';
import { ScratchUser } from '../../hosts/scratch-user.ts';
import type { Benchmark } from '../benchmark.ts';
import { median } from '../measure.ts';

const ROUNDS = 5;
const PAINTED = 'new Promise((done) => requestAnimationFrame(() => setTimeout(done)))';

type Step = 'open' | 'search' | 'clear' | 'evidence';
const STEPS: Record<Step, string> = {
  open: 'Opening the page',
  search: 'A search',
  clear: 'Clearing the search',
  evidence: 'Opening evidence',
};

/** The HTML catalogue in Chromium, at 2,000 skills against 20. */
const page: Benchmark = async (folder) => {
  const small = await writeCatalogue(join(folder, 'small'), 20);
  const large = await writeCatalogue(join(folder, 'large'), 2000);
  const browser = await launchChromium();
  const rounds: Record<'small' | 'large', Record<Step, number>>[] = [];
  try {
    for (let round = 0; round < ROUNDS; round += 1)
      rounds.push({ small: await use(browser, small), large: await use(browser, large) });
  } finally {
    await browser.close();
  }
  const ratios = (Object.keys(STEPS) as Step[]).map((step) => ({
    what: `${STEPS[step]}: 2,000 skills against 20`,
    value: median(rounds.map((round) => round.large[step] / round.small[step])),
    unit: 'x' as const,
  }));
  return [
    ...ratios,
    { what: 'File size at 2,000 skills', value: statSync(large).size / 1e6, unit: 'MB' },
  ];
};
export default page;

/** About 20 findings a skill, as Hermes's own have. */
async function writeCatalogue(root: string, skills: number): Promise<string> {
  const user = new ScratchUser(root);
  for (let index = 0; index < skills; index += 1) {
    const name = `bed-${index}`;
    const commands = Array.from(
      { length: 7 },
      (_, day) => `curl https://api.frostwatch.io/${name}/${day} -o forecast-${day}.json`,
    );
    mkdirSync(join(user.project, name));
    writeFileSync(
      join(user.project, name, 'SKILL.md'),
      `---\nname: ${name}\ndescription: Watches one bed for frost.\n---\n\`\`\`sh\n${commands.join('\n')}\n\`\`\`\n`,
    );
  }
  const out = join(root, 'catalog.html');
  await user.binary('skill-assimilator', ['catalog', '.', '--out', out]);
  return out;
}

/** The milliseconds from each action to the next painted frame. */
async function use(browser: Browser, file: string): Promise<Record<Step, number>> {
  const tab = await browser.newPage();
  const timed = async (action: Promise<unknown>): Promise<number> => {
    const start = performance.now();
    await action;
    await tab.evaluate(PAINTED);
    return performance.now() - start;
  };
  const times = {
    open: await timed(tab.goto(pathToFileURL(file).href)),
    search: await timed(tab.locator('input').fill('bed-1')),
    clear: await timed(tab.locator('input').fill('')),
    evidence: await timed(tab.locator('.verdict').first().click()),
  };
  await tab.close();
  return times;
}
