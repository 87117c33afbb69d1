import {
  type FileTree,
  launchChromium,
  launchFirefox,
  serveLoopback,
  writeTree,
} from '@ouroboros-hermes/testkit';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { brokenWords, openPage } from './open-page.ts';
import { FETCHING, PLUGIN_HOME, reviewer, SAMPLE_HOME, skillText, WIPING } from './reviewer.ts';

const fence = (...lines: string[]) => `\`\`\`sh\n${lines.join('\n')}\n\`\`\``;

const LIBRARY = {
  'skills/prune/SKILL.md': skillText('prune', WIPING),
  'skills/rake/SKILL.md': skillText('rake'),
  'skills/sow/SKILL.md': skillText('sow', FETCHING),
  'skills/weed/SKILL.md': skillText('weed', fence('curl "$WEED_URL"', 'weedctl delete thistle')),
};

const HOME = {
  ...Object.fromEntries(Object.entries(LIBRARY).map(([path, text]) => [`home/${path}`, text])),
  'home/config.yaml': 'approvals:\n  mode: "off"\n',
  'home/cron/jobs.json': '{"jobs": [{"id": "dawn", "prompt": "Rake."}]}',
};

/** Writes a page, and returns its file and what `inspect` says of the same path. */
async function catalogue(files: FileTree, path = 'skills') {
  const { at, call, json } = reviewer(files);
  expect((await call('catalog', path, '--out', 'catalog.html')).code).toBe(0);
  return { file: at('catalog.html'), map: () => json('inspect', path) };
}

describe.each([
  ['Chromium', launchChromium],
  ['Firefox', launchFirefox],
])('in %s, the page', (_, launch) => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launch();
  });
  afterAll(() => browser?.close());
  const open = async (files: FileTree, path?: string) =>
    openPage(browser, (await catalogue(files, path)).file);

  it('opens with the ranking, whose links lead to the evidence', async () => {
    const { file, map } = await catalogue(HOME, 'home');
    const { attention } = await map();
    const { page, url, panel } = await openPage(browser, file);
    const first = page.getByRole('region', { name: 'Look at these first' });
    expect(attention.length).toBeGreaterThan(1);
    expect(await first.getByRole('link').allTextContents()).toEqual(
      attention.slice(0, 5).map(({ id }: any) => id),
    );
    expect(await first.textContent()).toContain(attention[0].reasons[0]);
    expect(await page.locator('.line').first().textContent()).toContain(attention[0].id);

    await first.getByRole('link').nth(1).click();
    expect(await panel.textContent()).toContain(`Ranked 2: ${attention[1].reasons[0]}`);
    await page.goto(`${url}#open=skill:prune`);
    await expect
      .poll(() => panel.locator('details[open] summary').textContent())
      .toMatch(/^Destroys/);
    expect(await page.locator('main > .command').textContent()).toMatch(
      /has 1 cron job\..*hermes-cron inspect .*home/,
    );
  });

  it("shows a model's opinion, as text", async () => {
    const { at, call, json } = reviewer(LIBRARY);
    const { id, name, content_sha256 } = await json('inspect', 'skills').then(
      (map) => map.skills[1],
    );
    const cited = {
      file: 'SKILL.md',
      line: 5,
      quote: 'Water the ferns.',
      reason: '<b>Drowns</b> them.',
    };
    const verdicts = [{ question: 'destructive', answer: true, ...cited }];
    const opinions = [
      { id, name, content_sha256, model: 'm', asked_at: '', session_id: '', verdicts },
    ];
    writeTree(at(), {
      'o.json': JSON.stringify({ schema_version: '1.0', generator: '', opinions }),
    });
    await call('catalog', 'skills', '--opinions', 'o.json', '--out', 'catalog.html');
    const { page, names, panel } = await openPage(browser, at('catalog.html'));
    await page.getByRole('searchbox').fill('drowns');
    expect(await names()).toEqual(['rake']);
    expect(await page.locator('.line').textContent()).toContain('a model sees more');
    await page.locator('.line').getByText('rake').first().click();
    expect(await panel.innerText()).toMatch(
      /Water the ferns.\s+adds destructive · <b>Drowns<\/b> them/,
    );
  });

  it('filters by search, risk and certainty', async () => {
    const { page, names, tile } = await open(LIBRARY);
    await page.getByRole('searchbox').fill('FrostWatch.io');
    expect(await names()).toEqual(['sow']);
    await tile(/^destroy/i).click();
    expect(await page.getByText('Nothing matches').isVisible()).toBe(true);

    await page.getByRole('searchbox').fill('');
    expect(await names()).toEqual(['prune', 'weed']);
    expect(await tile(/^destroy/i).textContent()).toContain('does 1 · may 1');
    await page.getByLabel('Certainty').selectOption('may');
    expect(await names()).toEqual(['weed']);
    expect(await page.getByRole('status').textContent()).toBe('1 of 4');

    await page.getByRole('button', { name: 'Clear' }).click();
    await page.getByLabel('Order').selectOption('By folder');
    expect(await names()).toEqual(['prune', 'rake', 'sow', 'weed']);
  });

  it('keeps filters and evidence in the address, through reload and Back', async () => {
    const { page, url, names, tile, panel } = await open(LIBRARY);
    const state = async () => [
      await page.getByRole('searchbox').inputValue(),
      await tile(/^shell/i).getAttribute('aria-pressed'),
      (await names()).length,
      await panel.locator('details[open] summary').allTextContents(),
    ];
    const back = () => page.evaluate('history.back()');
    await tile(/^shell/i).click();
    await page.getByRole('searchbox').pressSequentially('beds');
    await page.getByRole('button', { name: /^prune: Writes/ }).click();
    const opened = ['beds', 'true', 1, [expect.stringMatching(/^Writes/)]];
    const link = await panel.getByRole('link').getAttribute('href');

    await page.reload();
    expect(await state()).toEqual(opened);
    await back();
    await expect.poll(state).toEqual(['beds', 'true', 1, []]);
    await back();
    await expect.poll(state).toEqual(['', 'true', 3, []]);
    await page.goto(url + link);
    await expect.poll(state).toEqual(['', 'false', 4, opened[3]]);
  });

  it('searches what it shows, not hashes, and says why a row matched', async () => {
    const { file, map } = await catalogue(LIBRARY);
    const { page, line, panel } = await openPage(browser, file);
    const why = async (query: string) => {
      await page.getByRole('searchbox').fill(query);
      return page.locator('.matches').allTextContents();
    };
    expect(await why((await map()).skills[0].content_sha256.slice(0, 8))).toEqual([]);
    expect(await why('$FROST_API_KEY')).toEqual(['Found in Secrets: FROST_API_KEY']);
    expect(await why('weed known')).toEqual(['Found in Name: weedFound in Hosts: not known']);
    expect(await why('(')).toEqual([]);
    expect(await why('thistle')).toEqual(['Found in SKILL.md:7: weedctl delete thistle']);
    await line('weed').locator('.name').click();
    expect(await panel.locator('details[open] mark').first().textContent()).toBe('thistle');
  });

  it('lists each target and line once, says what it leaves out, and opens a long line', async () => {
    const long = `rm -rf ${'~/garden/beds '.repeat(15)}~/Documents`;
    const beds = Array.from({ length: 55 }, (_, bed) => `rm -rf ~/bed-${bed}`);
    const { page, panel } = await open({
      'skills/prune/SKILL.md': skillText('prune', fence(long, 'rm -rf ~/a; git push -f', ...beds)),
    });
    const verdict = page.getByRole('button', { name: /^prune: Destroys/ });
    const group = panel.locator('details[open]');
    await verdict.click();
    expect(await verdict.textContent()).toBe('does 57');
    expect(await group.getByRole('listitem').count()).toBe(50);
    expect(await group.textContent()).toMatch(/git push -f.*7 more lines, past .* limit of 50/);
    expect(await group.textContent()).not.toContain('~/Documents');
    await group.getByRole('button', { name: 'Show the rest' }).click();
    expect(await group.textContent()).toContain(long);
  });

  it('shows hosts, and gives a grant to copy that a "may" does not widen', async () => {
    const { page, line, panel } = await open(LIBRARY);
    expect(await page.locator('.hosts').allTextContents()).toEqual(
      expect.arrayContaining([
        'Hosts: api.frostwatch.io; any others not known',
        'Hosts: not known',
      ]),
    );
    await line('weed').locator('.name').click();
    expect(await panel.locator('.command code').textContent()).not.toContain('destructive');

    await line('prune').locator('.name').click();
    await panel.getByRole('button', { name: 'Copy' }).click();
    await panel.getByRole('button', { name: 'Copied' }).waitFor();
    await page.getByRole('searchbox').press('ControlOrMeta+v');
    const scopes =
      'hermes:launch filesystem:read filesystem:write shell:execute system:destructive';
    await expect
      .poll(() => page.getByRole('searchbox').inputValue())
      .toBe(`ooo plugin trust hermes-agent-runner ${scopes.replace(/\S+/g, '--scope $&')}`);
  });

  it('gives plugins and settings the same marks, tiles and search, and explains tags', async () => {
    const hook = 'hooks:\n  post_tool_call:\n    - command: rm -rf /srv/logs\n';
    const { page, panel, names, tile } = await open(
      { ...PLUGIN_HOME, 'home/config.yaml': PLUGIN_HOME['home/config.yaml'] + hook },
      'home',
    );
    expect(await page.locator('main > .command').count()).toBe(0);
    await page.getByText('What the marks and tags mean').click();
    const explained = await page.locator('.legend .tag').allTextContents();
    expect(new Set(explained)).toEqual(new Set(await page.locator('.line .tag').allTextContents()));

    await tile(/^destroy/i).click();
    await page.getByRole('button', { name: /post_tool_call: Destroys/ }).click();
    expect(await panel.locator('details[open]').textContent()).toContain('config.yaml:');
    await page.getByRole('button', { name: 'Clear' }).click();
    await page.getByRole('searchbox').fill('mcp.frostwatch');
    expect(await names()).toEqual(['mcp_server/weather']);

    await page.getByRole('button', { name: 'Clear' }).click();
    await page.getByLabel('Kind').selectOption('plugin');
    await page.locator('.name').click();
    await panel.getByText('Registers').click();
    expect(await panel.innerText()).toContain('tool water');
  });

  it('works by keyboard alone, and keeps the column', async () => {
    const { page, url, panel, names } = await open(LIBRARY);
    await page.goto(`${url}#order=folder`);
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
      return page.evaluate('document.activeElement.ariaLabel');
    };
    expect(await press('/', 'ArrowDown', 'ArrowRight', 'ArrowRight', 'ArrowRight')).toMatch(
      /^prune: Destroys/,
    );
    expect(await press('ArrowDown')).toBe('destroy: no');
    expect(await press('ArrowDown', 'ArrowDown')).toMatch(/^weed: Destroys/);
    await press('ArrowUp', 'ArrowLeft', 'Enter');
    expect(await panel.locator('details[open]').innerText()).toContain('api.frostwatch.io');
    expect(await press('Tab', 'Escape')).toMatch(/^sow: Uses the network/);
    expect(await panel.count()).toBe(0);
    await press('/', 'p', 'r', 'u');
    expect(await names()).toEqual(['prune']);
  });

  it('breaks no word and does not scroll sideways, at 800 px or on a phone', async () => {
    const { page, panel } = await open({}, SAMPLE_HOME);
    await page.getByText('What the marks and tags mean').click();
    await page.locator('.name').first().click();
    for (const fold of await panel.locator('details:not([open]) summary').elementHandles())
      await fold.click();
    for (const width of [800, 360]) {
      await page.setViewportSize({ width, height: 740 });
      expect(await brokenWords(page), `at ${width} px`).toEqual([]);
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(
        width,
      );
    }
  });

  it('shows markup as text, spells out hidden characters, and masks secrets', async () => {
    const name = '</script><!--<img src=x onerror=alert(1)><b>bold</b>';
    const token = `ghp_${'a1B2'.repeat(9)}`;
    const body = fence(`echo "<i class=x>hi</i>\u202e" ${token}`);
    const { page, panel, names } = await open({
      'skills/a&q=b #%/SKILL.md': skillText(`"${name}"`, body),
    });
    await page.getByRole('searchbox').fill('<b>');
    await page.locator('.verdict').click();
    await page.reload();

    expect(await names()).toEqual([name]);
    expect(await panel.textContent()).toContain('<i class=x>hi</i>\\u202e');
    expect(await page.locator('img, b, i').count()).toBe(0);
    expect(await page.content()).not.toContain(token);
  });

  it('is forbidden the network', async () => {
    const server = await serveLoopback();
    onTestFinished(() => server.close());
    const { page, surprises } = await open(LIBRARY);
    const blocked = await page.evaluate(`new Promise((done) => {
      addEventListener('securitypolicyviolation', (event) => done(event.effectiveDirective));
      fetch('${server.url}', { mode: 'no-cors' }).then(() => done('nothing'), () => {});
    })`);
    await page.close();
    surprises.length = 0;
    expect([blocked, server.requests]).toEqual(['connect-src', []]);
  });
});

describe('in Chromium alone, the page', () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  // Playwright loses track of a Firefox page that comes back from its cache.
  it('has the list that its search box asks for, after Back from another page', async () => {
    const { page, names } = await openPage(browser, (await catalogue(LIBRARY)).file);
    await page.getByRole('searchbox').fill('beds');
    await page.goto('about:blank');
    await page.goBack();
    expect([await page.getByRole('searchbox').inputValue(), await names()]).toEqual([
      'beds',
      ['prune'],
    ]);
  });

  it('follows the colour scheme', async () => {
    const { page } = await openPage(browser, (await catalogue(LIBRARY)).file);
    const levels = async (colorScheme: 'light' | 'dark') => {
      await page.emulateMedia({ colorScheme });
      const colour = await page.evaluate<string>('getComputedStyle(document.body).backgroundColor');
      return colour.match(/\d+/g)!.map(Number);
    };
    expect(Math.min(...(await levels('light')))).toBeGreaterThan(200);
    expect(Math.max(...(await levels('dark')))).toBeLessThan(50);
  });

  it('shows a review: failures, changes and waivers', async () => {
    const { at, call, json } = reviewer(LIBRARY);
    await call('catalog', 'skills', '--out', 'skills.lock');
    const { review } = await json('inspect', 'skills', '--fail-on', 'destructive');
    writeTree(at(), {
      'w.yaml': review.suggested_waivers.replaceAll('""', 'Only the beds'),
      'skills/rake/SKILL.md': skillText('rake', FETCHING),
    });
    const flags = [
      '--against',
      'skills.lock',
      '--fail-on',
      'destructive,new',
      '--waivers',
      'w.yaml',
    ];
    await call('catalog', 'skills', '--out', 'catalog.html', ...flags);

    const { page, names } = await openPage(browser, at('catalog.html'));
    expect(await page.getByRole('region', { name: 'Review' }).innerText()).toMatch(
      /^Failed[^]*hosts: api\.frostwatch\.io[^]*Only the beds/,
    );
    await page.getByLabel('Tag').selectOption('waived');
    expect(await names()).toEqual(['prune', 'weed']);
  });

  it('at 2,000 skills, skips the layout of far rows, and finds the last', async () => {
    const names = Array.from(
      { length: 2000 },
      (_, index) => `bed-${String(index).padStart(4, '0')}`,
    );
    const { file } = await catalogue(
      Object.fromEntries(names.map((name) => [`skills/${name}/SKILL.md`, skillText(name, WIPING)])),
    );
    const { page, panel } = await openPage(browser, file);
    const laidOut = await page.evaluate<number>(
      `[...document.querySelectorAll('.name')].filter((name) => name.checkVisibility({ contentVisibilityAuto: true })).length`,
    );
    expect(laidOut).toBeLessThan(400);

    await page.getByRole('searchbox').fill('bed-1999');
    await page.getByRole('button', { name: /Destroys.*evidence/ }).click();
    expect(await panel.getAttribute('aria-label')).toBe('Evidence for bed-1999');
  });
});
