import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, it } from '@jest/globals';
import { eventually, spawnDod } from '../harness/index.ts';
import { type Browser, findAccessibilityViolations, findButton, startBrowser, submitDialog } from './browser.ts';

const folder = mkdtempSync(join(tmpdir(), 'dod-browser-'));
const dod = spawnDod(['up', '--demo', '--port', '0'], { env: { DOD_DATA_DIR: folder } });
let link: string;
let browser: Browser;

beforeAll(async () => {
  link = await eventually(() => /http:\S+/.exec(dod.output.stdout)![0], 50_000);
  browser = await startBrowser(new URL(link).origin);
});
afterEach(() => browser.reset());
afterAll(async () => {
  await browser?.stop();
  await dod.stop();
  rmSync(folder, { recursive: true });
});

it('streams the answer to a question, and keeps it while another page is open', async () => {
  const page = await browser.open(link);
  await page.getByRole('link', { name: 'Ask' }).click();
  await page.getByLabel('Question').fill('What is wrong in demo-media?');
  await page.keyboard.press('Enter');
  await page.getByText('Answered by code').waitFor();
  await page.getByRole('link', { name: 'Overview' }).click();
  await page.goBack();
  expect(await page.getByRole('log').textContent()).toContain('20Mi');
  expect(await findAccessibilityViolations(page)).toEqual([]);
  await findButton(page, 'New conversation').click();
  await page.getByText('Ask what is going on').waitFor();
});

it('takes a newcomer from the link to a verified fix', async () => {
  const page = await browser.open(link);
  await page.getByText('Demo:').waitFor();
  await page.getByRole('link', { name: 'demo-media/thumbs' }).click();
  await submitDialog(page, 'Approve');
  await page.getByText('Fixed and verified').waitFor({ timeout: 45_000 });
  await page.getByRole('link', { name: 'See the run' }).click();
  await page.getByText('Written').waitFor();
  expect(await findAccessibilityViolations(page)).toEqual([]);
});

it('shows the call path, the release on the chart, and the breakdown', async () => {
  const page = await browser.open(link);
  await page.getByRole('link', { name: 'demo-orders/storefront' }).click();
  expect(await page.getByRole('list', { name: 'Call path' }).textContent()).toMatch(/storefront.*checkout.*inventory/);
  expect(await page.getByRole('figure').first().textContent()).toMatch(/Rollout of inventory.*Onset/);
  expect(await findAccessibilityViolations(page)).toEqual([]);
  await page.goBack();
  await page.getByRole('link', { name: 'demo-payments/payments' }).click();
  expect(await page.getByRole('row', { name: /^wallet/ }).textContent()).toMatch(/(99|100)%/);
  expect(await findAccessibilityViolations(page)).toEqual([]);
});

it("explains an earlier demo's link on the sign-in page", async () => {
  const page = await browser.open('/auth/demo?token=earlier');
  expect(await page.getByRole('alert').textContent()).toContain('not for the demo that is running now');
});
