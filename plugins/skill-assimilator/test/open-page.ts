import { pathToFileURL } from 'node:url';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';

/** Opens a written page from disk. The test fails if it logs an error or asks for anything else. */
export async function openPage(browser: Browser, file: string, options?: BrowserContextOptions) {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(60_000);
  const url = pathToFileURL(file).href;
  const surprises: string[] = [];
  page.on('request', (request) => {
    const asked = request.url();
    if (!asked.startsWith(url) && asked !== 'data:,') surprises.push(asked);
  });
  page.on('pageerror', (error) => surprises.push(error.message));
  page.on('console', (message) => surprises.push(message.text()));
  onTestFinished(async () => {
    await page.context().close();
    expect(surprises).toEqual([]);
  });
  await page.goto(url);
  return {
    page,
    url,
    surprises,
    names: () => page.locator('.matrix .name').allTextContents(),
    line: (name: string) =>
      page.locator('.line').filter({ has: page.getByRole('button', { name, exact: true }) }),
    tile: (name: RegExp) => page.getByRole('group', { name: /risk/ }).getByRole('button', { name }),
    panel: page.getByRole('region', { name: /^Evidence for/ }),
  };
}

/** The words that start on one line and end on another. */
export function brokenWords(page: Page): Promise<string[]> {
  return page.evaluate(`(() => {
    const broken = [];
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      for (const word of texts.currentNode.data.matchAll(/\\b[a-z]{2,24}\\b/gi)) {
        const range = new Range();
        range.setStart(texts.currentNode, word.index);
        range.setEnd(texts.currentNode, word.index + word[0].length);
        const boxes = [...range.getClientRects()].filter(({ width }) => width > 0);
        if (new Set(boxes.map(({ top }) => top)).size > 1) broken.push(word[0]);
      }
    }
    return broken;
  })()`);
}
