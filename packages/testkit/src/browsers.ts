// The machine's own browsers, headless. Nothing is downloaded, by us or by them.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Browser } from 'playwright-core';

/** Playwright's own flags turn off Chromium's updates and background networking. */
export async function launchChromium(): Promise<Browser> {
  const executablePath = onPath('chromium', 'chromium-browser', 'google-chrome');
  const { chromium } = await import('playwright-core');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

/** A stock Firefox, driven over WebDriver BiDi. */
export async function launchFirefox(): Promise<Browser> {
  const executablePath = onPath('firefox-esr', 'firefox');
  const { firefox } = await import('playwright-core');
  return firefox.launch({
    channel: 'moz-firefox',
    executablePath,
    firefoxUserPrefs: {
      'app.normandy.enabled': false,
      'app.update.disabledForTesting': true,
      'browser.region.network.url': '',
      'datareporting.policy.dataSubmissionEnabled': false,
      'dom.push.connection.enabled': false,
      'extensions.update.enabled': false,
      'media.gmp-manager.updateEnabled': false,
      'network.captive-portal-service.enabled': false,
      'network.connectivity-service.enabled': false,
      // Whatever no setting turns off can then look no name up.
      'network.dns.disabled': true,
      'toolkit.telemetry.enabled': false,
    },
  });
}

function onPath(...names: [string, ...string[]]): string {
  const path = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);
  if (!path) throw new Error(`Install ${names[0]}, or put it on PATH. .ci/run installs it.`);
  return path;
}
