// SCREENSHOTS=FOLDER also saves a picture of each page.
import { afterAll, afterEach, beforeAll, expect, it } from '@jest/globals';
import type { BrowserContextOptions } from 'playwright-core';
import { type Browser, findAccessibilityViolations, findButton, startBrowser, submitDialog } from './browser.ts';
import { startSeededConsole } from './seeded-console.ts';

let furnished: Awaited<ReturnType<typeof startSeededConsole>>;
let browser: Browser;

beforeAll(async () => {
  furnished = await startSeededConsole();
  browser = await startBrowser(furnished.api.system.url);
});
afterEach(() => browser.reset());
afterAll(async () => {
  await browser?.stop();
  await furnished?.api.stop();
});

const asAdmin = (path: string, options?: BrowserContextOptions) =>
  browser.open(path, furnished.api.system.adminToken, options);

const BROWSER_SETTINGS: [string, BrowserContextOptions][] = [
  ['light', {}],
  ['dark-chinese-phone', { colorScheme: 'dark', locale: 'zh-CN', viewport: { width: 360, height: 740 } }],
];

it.each(BROWSER_SETTINGS)(
  'has no axe findings, and nothing wider than the screen: %s',
  async (look, options) => {
    /** Each page's path, and what it shows last. */
    const pages = {
      overview: ['/', '.chart'],
      incidents: ['/incidents?state=all', '[data-incident]'],
      incident: [`/incidents/${furnished.id}`, '.chart'],
      runs: ['/runs', 'main:has(pre) table'],
      run: [`/runs/${furnished.run.id}`, 'progress'],
      ask: ['/ask', 'textarea'],
      knowledge: ['/knowledge?q=CrashLooping', '.excerpt'],
      document: [`/knowledge/${furnished.documentId}`, 'article h2'],
      review: ['/knowledge?view=review', 'summary'],
      silences: ['/silences', 'table'],
      'on-call': ['/oncall', 'table'],
      audit: ['/audit', 'table'],
    } as const;
    const page = await browser.open('/', undefined, options);
    const found: string[] = [];
    async function inspect(name: string, sign: string) {
      await page.locator(sign).first().waitFor();
      await page.locator('.loading').first().waitFor({ state: 'detached' });
      const folder = process.env.SCREENSHOTS;
      if (folder) await page.screenshot({ path: `${folder}/${name}-${look}.png`, fullPage: true });
      found.push(...(await findAccessibilityViolations(page)).map((one) => `${name}: ${one}`));
      if (await page.evaluate('document.documentElement.scrollWidth > innerWidth')) found.push(`${name}: too wide`);
    }

    await inspect('sign-in', 'input');
    await page.locator('input').fill(furnished.api.system.adminToken);
    await page.keyboard.press('Enter');
    await page.locator('nav').waitFor();
    for (const [name, [path, sign]] of Object.entries(pages)) {
      await page.goto(path);
      await inspect(name, sign);
    }
    await page.goto(pages.incident[0]);
    await page.locator('.primary').click();
    await inspect('approval', 'dialog');
    expect(found).toEqual([]);
  },
  150_000,
);

it('remembers the language and the theme', async () => {
  const page = await asAdmin(`/incidents/${furnished.id}`);
  await findButton(page, 'Switch between light and dark').click();
  await findButton(page, '中文').click();
  await page.getByText('将 Deployment shop/cart 回滚到版本 1').waitFor();
  expect(await page.evaluate('getComputedStyle(document.body).colorScheme')).toBe('dark');
  expect(await page.locator('html').getAttribute('lang')).toBe('zh-CN');
});

it("gives the reasons for a risk, and the server's refusals, in Chinese", async () => {
  const page = await asAdmin(`/incidents/${furnished.id}`, { locale: 'zh-CN' });
  await page.getByText('每项变更都须人工批准').first().waitFor();
  const reasons = await page.locator('.bar-list li:has(progress) small').allInnerTexts();
  expect(reasons).toHaveLength(5);
  expect(reasons.filter((reason) => !/\p{Script=Han}/u.test(reason))).toEqual([]);

  const answered = page.waitForResponse(/api\/v1\/incidents\/INC-9999(\?|$)/);
  await page.goto('/incidents/INC-9999');
  const { error } = await (await answered).json();
  expect(error).toMatch(/\p{Script=Han}/u);
  await page.getByText(error).waitFor();
});

it("shows each host's progress, and takes the answers of a run", async () => {
  const page = await asAdmin('/runs?status=waiting');
  await page.getByRole('link', { name: 'pam-deploy' }).click();
  await page.getByText('2 of 3 finished').waitFor();
  await submitDialog(page, 'Roll back');
  await page.getByText('Rolled back', { exact: true }).waitFor();
  await submitDialog(page, 'Continue');
  await page.getByText('3 of 3 finished').waitFor();
  expect((await furnished.run.report()).counts).toMatchObject({ succeeded: 2, failed: 1, rolledBack: 1 });
});

it('folds a large structure in the audit log', async () => {
  const page = await asAdmin(`/audit?action=incident.decide&incidentId=${furnished.id}`);
  await page.getByText('"riskScore"').waitFor({ state: 'attached' });
  expect(await page.getByText('"riskScore"').isVisible()).toBe(false);
  await page.locator('summary', { hasText: 'decision' }).click();
  expect(await page.getByText('"riskScore"').isVisible()).toBe(true);
  expect(await findAccessibilityViolations(page)).toEqual([]);
});

it('approves a corrected draft', async () => {
  const page = await asAdmin('/knowledge?view=review');
  const draft = page.getByRole('listitem').filter({ hasText: 'When cart cannot connect' });
  await draft.getByRole('button', { name: 'Approve' }).click();
  await page.getByLabel('Correct it').fill('# Cart\n\nCheck the firewall.');
  await page.getByRole('dialog').getByRole('button', { name: 'Approve' }).click();
  await draft.waitFor({ state: 'detached' });
  const { items } = await furnished.api.get('/drafts?status=approved');
  expect(items).toMatchObject([{ text: '# Cart\n\nCheck the firewall.' }]);
});

it('approves a step of a threshold', async () => {
  const page = await asAdmin('/knowledge?view=review');
  const step = page.getByRole('listitem').filter({ hasText: '30 → 33' });
  expect(await step.innerText()).toContain('Incidents of no team');
  await step.getByRole('button', { name: 'Approve' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Approve' }).click();
  await step.waitFor({ state: 'detached' });
  expect((await furnished.api.get('/tunings')).items).toMatchObject([{ to: 33, status: 'applied' }]);
});

it("sets a runbook's Markdown, but not its HTML or its other links", async () => {
  const page = await asAdmin(`/incidents/${furnished.id}`);
  await page.getByRole('region', { name: 'Runbooks' }).getByRole('link', { name: 'CrashLooping', exact: true }).click();
  await page.getByText('Roll back. <b>Now</b>').waitFor();
  expect(await page.locator('article a').allTextContents()).toEqual(['the wiki']);
  expect(await page.locator('article pre').textContent()).toBe('kubectl rollout undo deployment/cart');
});
