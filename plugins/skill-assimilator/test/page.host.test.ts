import { pathToFileURL } from 'node:url';
import { type FileTree, launchChromium, serveLoopback, writeTree } from '@ouroboros-hermes/testkit';
import type { Browser, BrowserContextOptions } from 'playwright-core';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { FETCHING, PLUGIN_HOME, reviewer, skillText, WIPING } from './reviewer.ts';

const LIBRARY = {
  'skills/prune/SKILL.md': skillText('prune', WIPING),
  'skills/rake/SKILL.md': skillText('rake'),
  'skills/sow/SKILL.md': skillText('sow', FETCHING),
};

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser?.close());

/** Opens a written page from disk. The test fails if it logs an error or asks for anything else. */
async function open(file: string, options: BrowserContextOptions = {}) {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(120_000);
  const url = pathToFileURL(file).href;
  const surprises: string[] = [];
  page.on('request', (request) => request.url() === url || surprises.push(request.url()));
  page.on('pageerror', (error) => surprises.push(error.message));
  page.on('console', (message) => surprises.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect(surprises).toEqual([]);
  });
  await page.goto(url);
  return {
    page,
    surprises,
    names: () => page.locator('.matrix .name').allTextContents(),
    panel: page.getByRole('region', { name: /^Evidence for/ }),
  };
}

async function catalogue(files: FileTree, options?: BrowserContextOptions) {
  const { at, call } = reviewer(files);
  expect((await call('catalog', 'skills', '--out', 'catalog.html')).code).toBe(0);
  return open(at('catalog.html'), options);
}

it('filters the matrix by search and by risk', async () => {
  const { page, names } = await catalogue(LIBRARY);
  const tile = (name: RegExp) => page.getByRole('group').getByRole('button', { name });
  expect(await names()).toEqual(['prune', 'rake', 'sow']);

  await page.getByRole('searchbox').fill('FrostWatch.io');
  expect(await names()).toEqual(['sow']);
  await tile(/^destroy/i).click();
  expect(await page.getByText('Nothing matches').isVisible()).toBe(true);

  await page.getByRole('button', { name: 'Clear' }).click();
  await tile(/^shell/i).click();
  expect(await names()).toEqual(['prune', 'sow']);
  expect(await page.getByRole('status').textContent()).toBe('2 of 3');

  await tile(/^shell/i).click();
  await page.getByLabel('Order').selectOption('Gravest first');
  expect(await names()).toEqual(['prune', 'sow', 'rake']);
});

it('opens each verdict onto its own evidence', async () => {
  const { page, panel } = await catalogue(LIBRARY);
  await page.getByRole('button', { name: /^prune: Destroys/ }).click();
  expect(await panel.locator('details[open]').innerText()).toMatch(
    /^Destroys[^]*SKILL\.md:8[^]*rm -rf ~\/garden\/beds/,
  );
  for (const verdict of await page.locator('.verdict').all()) {
    await verdict.click();
    const shown = await panel.locator('details[open]').getAttribute('data-risk');
    expect(shown).toBe(await verdict.getAttribute('data-risk'));
  }
});

it('shows markup as text, spells out hidden characters, and masks secrets', async () => {
  const name = '</script><!--<img src=x onerror=alert(1)><b>bold</b>';
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const body = `\`\`\`sh\necho "<i class=x>hi</i>\u202e" ${token}\n\`\`\``;
  const { page, panel, names } = await catalogue({
    'skills/odd/SKILL.md': skillText(`"${name}"`, body),
  });
  await page.locator('.verdict').click();

  expect(await names()).toEqual([name]);
  expect(await panel.innerText()).toContain('<i class=x>hi</i>\\u202e');
  expect(await page.locator('img, b, i').count()).toBe(0);
  expect(await page.content()).not.toContain(token);
});

it('is forbidden the network', async () => {
  const server = await serveLoopback();
  onTestFinished(() => server.close());
  const { page, surprises } = await catalogue(LIBRARY);
  await expect(page.evaluate(`fetch('${server.url}', { mode: 'no-cors' })`)).rejects.toThrow(
    /fetch/,
  );
  await page.close();
  expect(server.requests).toEqual([]);
  expect(surprises.splice(0).join()).toContain('Content Security Policy');
});

it('works by keyboard alone', async () => {
  const { page, panel, names } = await catalogue(LIBRARY);
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const focused = page.locator(':focus');

  await press('Tab', 'Tab', 'Space');
  expect(await names()).toEqual(['prune', 'sow']);
  await press('/', 'ArrowDown', 'ArrowDown', 'ArrowRight', 'ArrowRight', 'Enter');
  expect(await panel.locator('details[open]').innerText()).toContain('api.frostwatch.io');
  await press('Tab');
  expect(await focused.textContent()).toMatch(/^Uses the network/);
  await press('Escape');
  expect(await panel.count()).toBe(0);
  expect(await focused.getAttribute('aria-label')).toMatch(/^sow: Uses the network/);
  await press('/', 'p', 'r', 'u');
  expect(await names()).toEqual(['prune']);
});

it.each([
  ['light', (level: number) => level > 200],
  ['dark', (level: number) => level < 50],
] as const)('follows a %s colour scheme, and fits a phone', async (colorScheme, isRight) => {
  const { page } = await catalogue(LIBRARY, { colorScheme, viewport: { width: 360, height: 740 } });
  await page.locator('.name').last().click();
  const background = await page.evaluate<string>('getComputedStyle(document.body).backgroundColor');
  expect(background.match(/\d+/g)!.map(Number).map(isRight)).toEqual([true, true, true]);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
});

it('shows a review: failures, changes and waivers', async () => {
  const { at, call, json } = reviewer(LIBRARY);
  await call('catalog', 'skills', '--out', 'map.json');
  const { review } = await json('inspect', 'skills', '--fail-on', 'destructive');
  writeTree(at(), {
    'w.yaml': review.suggested_waivers.replace('""', 'Only the beds'),
    'skills/rake/SKILL.md': skillText('rake', FETCHING),
  });
  const flags = ['--against', 'map.json', '--fail-on', 'destructive,new', '--waivers', 'w.yaml'];
  await call('catalog', 'skills', '--out', 'catalog.html', ...flags);

  const { page, names } = await open(at('catalog.html'));
  expect(await page.getByRole('region', { name: 'Review' }).innerText()).toMatch(
    /^Failed[^]*hosts: api\.frostwatch\.io[^]*Only the beds/,
  );
  await page.getByLabel('Note').selectOption('waived');
  expect(await names()).toEqual(['prune']);
});

it("shows a home's plugins and settings", async () => {
  const { at, call } = reviewer(PLUGIN_HOME);
  await call('catalog', 'home', '--out', 'catalog.html');
  const { page, panel, names } = await open(at('catalog.html'));
  expect(await page.getByRole('region', { name: 'Settings' }).innerText()).toContain(
    'mcp.frostwatch.io',
  );

  await page.getByLabel('Kind').selectOption('plugin');
  expect(await names()).toEqual(['sprinkler']);
  await page.locator('.name').click();
  await panel.getByText('Registers').click();
  expect(await panel.innerText()).toContain('tool water');
});

it('at 2,000 skills, skips the layout of far rows, and finds the last', async () => {
  const names = Array.from({ length: 2000 }, (_, index) => `bed-${String(index).padStart(4, '0')}`);
  const { page, panel } = await catalogue(
    Object.fromEntries(names.map((name) => [`skills/${name}/SKILL.md`, skillText(name, WIPING)])),
  );
  const laidOut = await page.evaluate<number>(
    `[...document.querySelectorAll('.name')].filter((name) => name.checkVisibility({ contentVisibilityAuto: true })).length`,
  );
  expect(laidOut).toBeLessThan(400);

  await page.getByRole('searchbox').fill('bed-1999');
  await page.getByRole('button', { name: /Destroys.*evidence/ }).click();
  expect(await panel.getAttribute('aria-label')).toBe('Evidence for bed-1999');
});
