// SCREENSHOTS=FOLDER also saves a picture of the page.
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { type System, startSystem } from '../harness/index.ts';
import { type Browser, findAccessibilityViolations, startBrowser, submitDialog } from './browser.ts';

let system: System;
let browser: Browser;
beforeAll(async () => {
  const shop = {
    name: 'shop',
    lead: 'lead@example.com',
    rota: { members: ['one@example.com', 'two@example.com'] },
    secondary: { members: ['two@example.com', 'one@example.com'] },
  };
  system = await startSystem({ config: { teams: [shop] }, services: ['safety-audit', 'console'] });
  browser = await startBrowser(system.url);
});
afterAll(async () => {
  await browser?.stop();
  await system?.stop();
});

it('adds an override, shows it among the coming shifts, and ends it', async () => {
  const page = await browser.open('/oncall', system.adminToken);
  await submitDialog(page, 'Add override', { Email: 'cover@example.com', Duration: '1d' });
  const shift = page.getByRole('row', { name: /^Primary cover@example.com Override Now/ });
  await shift.waitFor();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/override.png` });
  expect(await findAccessibilityViolations(page)).toEqual([]);
  await page.setViewportSize({ width: 360, height: 740 });
  expect(await page.evaluate('document.documentElement.scrollWidth > innerWidth')).toBe(false);

  await submitDialog(page, 'End');
  await shift.waitFor({ state: 'detached' });
  await browser.reset();
});
