// Two people, each in a browser of their own, act on the same thing.
import { afterAll, afterEach, beforeAll, expect, it } from '@jest/globals';
import type { Page } from 'playwright-core';
import { type Browser, findButton, startBrowser, submitDialog } from './browser.ts';
import { startSeededConsole } from './seeded-console.ts';

let seeded: Awaited<ReturnType<typeof startSeededConsole>>;
let browser: Browser;
let colleague: string;

beforeAll(async () => {
  seeded = await startSeededConsole();
  colleague = (await seeded.api.token('kim@example.com', 'admin')).token;
  browser = await startBrowser(seeded.api.system.url);
});
afterEach(() => browser.reset());
afterAll(async () => {
  await browser?.stop();
  await seeded?.api.stop();
});

const openBoth = (path: string) =>
  Promise.all([browser.open(path, seeded.api.system.adminToken), browser.open(path, colleague)]);

it('keeps an edit through Esc, Back and a refusal, and withdraws an approved draft', async () => {
  const [mine, theirs] = await openBoth('/knowledge');
  for (const page of [mine, theirs]) await page.getByText('Review queue').click();
  const findDraft = (page: Page) => page.getByRole('listitem').filter({ hasText: 'When cart cannot connect' });
  const approveDraft = (page: Page) => findDraft(page).getByRole('button', { name: 'Approve' }).click();
  const dialog = mine.getByRole('dialog');
  await approveDraft(mine);
  await dialog.getByRole('textbox').fill('My correction');
  await mine.keyboard.press('Escape');
  await approveDraft(mine);
  await mine.goBack();
  await dialog.waitFor({ state: 'detached' });
  await mine.goForward();
  await approveDraft(mine);

  await approveDraft(theirs);
  await theirs.getByRole('dialog').getByRole('button', { name: 'Approve' }).click();
  await findDraft(theirs).waitFor({ state: 'detached' });
  await dialog.getByRole('button', { name: 'Approve' }).click();
  await findDraft(mine).waitFor({ state: 'detached' });
  expect(await dialog.getByRole('alert').textContent()).toMatch(/already approved. kim@example.com reviewed it/);
  expect(await dialog.getByRole('textbox').inputValue()).toBe('My correction');

  await theirs.getByText('Approved drafts').click();
  await submitDialog(theirs, 'Withdraw');
  await theirs.getByText('No approved draft is in use').waitFor();
});

it('says who decided on a command first, and who paused', async () => {
  await seeded.api.call('POST', '/pause', { reason: 'Migration' }, colleague);
  const [mine, theirs] = await openBoth('/runs');
  const dialog = mine.getByRole('dialog');
  await findButton(mine, 'Approve').click();
  await dialog.getByText(/kim@example.com paused automation.*Migration/).waitFor();
  await findButton(theirs, 'Reject').click();
  await theirs.getByRole('region', { name: 'Node commands that a person decided on' }).waitFor();
  await dialog.getByRole('button', { name: 'Approve' }).click();
  await mine.getByRole('region', { name: 'Node commands that a person decided on' }).waitFor();
  expect(await dialog.getByRole('alert').textContent()).toMatch(/rejected. kim@example.com has decided/);
  await seeded.api.call('POST', '/pause', { paused: false });
});

it("acknowledges all that match, across pages, and leaves a colleague's alone", async () => {
  const ids = await Promise.all(Array.from({ length: 53 }, (_, index) => seeded.api.fire(`many${index}x`)));
  const [mine, theirs] = await openBoth('/incidents?q=many');
  await mine.getByLabel('Select all on this page').check();
  await findButton(mine, 'Select all 53 that match').click();
  await mine.getByText('53 selected').waitFor();
  await theirs.goto(`/incidents/${ids[0]}`);
  await findButton(theirs, 'Acknowledge').click();
  await theirs.getByText('With kim').waitFor();
  await findButton(mine, 'Acknowledge').click();
  await mine.getByText('Acknowledged 52. Skipped 1 that others own: kim@example.com.').waitFor();
  expect((await seeded.api.get(`/incidents/${ids[0]}`)).ackedBy).toBe('kim@example.com');
});

it("shows a colleague's correction in place of the diagnosis and its rejected fix", async () => {
  const [mine, theirs] = await openBoth(`/incidents/${seeded.id}`);
  await submitDialog(theirs, 'Incorrect', { 'real cause': 'A firewall rule' });
  await theirs.getByText('Stated by kim').waitFor();
  await findButton(theirs, 'Approve').click();
  await theirs.getByRole('dialog').getByText('rests on a diagnosis that was marked incorrect').waitFor();
  await findButton(theirs, 'Cancel').click();
  await submitDialog(theirs, 'Reject');
  await mine.getByText('The change that was rejected').waitFor();
  expect(await mine.locator('.lead').textContent()).toBe('A firewall rule');
  expect(await mine.locator('main').innerText()).not.toMatch(/confident|registry.lab/);
});

it('tells a rehearsal from a deployment, and asks nothing once a colleague has cancelled it', async () => {
  const [mine, theirs] = await openBoth(`/runs/${seeded.run.id}`);
  await mine.getByText('Rehearsal: nothing was changed').waitFor();
  await mine.getByText('Rollback awaits an answer').waitFor();
  await submitDialog(theirs, 'Cancel the run');
  await mine.getByText('the run ended without an answer').waitFor();
  expect(await mine.locator('h1').textContent()).toBe('pam-deploy · deploy');
});

it('says so when a colleague has paused first, and keeps the reason', async () => {
  const page = await browser.open('/silences', seeded.api.system.adminToken);
  const dialog = page.getByRole('dialog');
  await findButton(page, 'Pause automation').click();
  await dialog.getByLabel('Reason').fill('Mine');
  await seeded.api.call('POST', '/pause', { reason: 'Theirs' }, colleague);
  await dialog.getByRole('button', { name: 'Pause automation' }).click();
  expect(await dialog.getByRole('alert').textContent()).toContain('kim@example.com had already paused');
  expect(await dialog.getByLabel('Reason').inputValue()).toBe('Mine');
  await seeded.api.call('POST', '/pause', { paused: false });
});
