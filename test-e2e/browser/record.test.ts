// The pages say what happened, to whom a thing belongs, and what they count.
import { HOUR_MS } from '@dod/runtime';
import { alerts, drafts, nodeCommands } from '@dod/store';
import { afterAll, afterEach, beforeAll, expect, it } from '@jest/globals';
import { eq } from 'drizzle-orm';
import { type ConsoleSystem, startConsoleSystem } from '../harness/console-system.ts';
import { type Browser, findButton, startBrowser, submitDialog } from './browser.ts';

let api: ConsoleSystem;
let browser: Browser;

beforeAll(async () => {
  api = await startConsoleSystem();
  browser = await startBrowser(api.system.url);
});
afterEach(() => browser.reset());
afterAll(async () => {
  await browser?.stop();
  await api?.stop();
});

const asAdmin = (path: string) => browser.open(path, api.system.adminToken);

/** Holds back the requests that `intercept` is given, until `release` is called. */
function createRequestGate() {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  return { release, intercept: (route: { continue(): Promise<void> }) => released.then(() => route.continue()) };
}

it('shows when a resolved alert ended', async () => {
  const id = await api.fire('ended');
  const [startsAt, endsAt] = [new Date(Date.now() - 5 * HOUR_MS), new Date(Date.now() - HOUR_MS)];
  await api.system.store.query((db) =>
    db.update(alerts).set({ status: 'resolved', startsAt, endsAt }).where(eq(alerts.incidentId, id)),
  );
  const page = await asAdmin(`/incidents/${id}`);
  expect(await page.locator('summary.alert time').getAttribute('datetime')).toBe(endsAt.toISOString());
});

it('brings back what was typed when a slow save is refused after Esc', async () => {
  const { id } = await api.createPlannedIncident('slow');
  const page = await asAdmin(`/incidents/${id}`);
  const gate = createRequestGate();
  await page.route('**/reject', gate.intercept);
  await submitDialog(page, 'Reject', { Reason: 'Not during the sale' });
  const dialog = page.getByRole('dialog');
  await dialog.locator('[aria-busy=true]').waitFor();
  await page.keyboard.press('Escape');
  await dialog.waitFor({ state: 'detached' });
  await api.call('POST', `/incidents/${id}/resolve`);
  gate.release();
  await dialog.getByRole('alert').waitFor();
  expect(await dialog.getByLabel('Reason').inputValue()).toBe('Not during the sale');
});

it('shows the assignee in the list and the CSV', async () => {
  const id = await api.fire('handed');
  await api.call('POST', `/incidents/${id}/assign`, { assignee: 'dev@example.com' });
  await (await asAdmin('/incidents?q=handed')).getByText('Assigned to dev').waitFor();
  const { body } = await api.call('GET', '/incidents.csv?q=handed');
  expect(body).toMatch(/assignee"?\r?\n.*dev@example.com"?\r?\n$/);
});

it('offers no bulk action on the old rows while a new filter loads', async () => {
  await Promise.all([api.fire('before'), api.fire('after')]);
  const page = await asAdmin('/incidents?q=before');
  await page.getByLabel('Select all on this page').check();
  await findButton(page, 'Acknowledge').waitFor();
  const gate = createRequestGate();
  await page.route(/\/api\/v1\/incidents\?.*q=after/, gate.intercept);
  await page.getByRole('searchbox').first().fill('after');
  await findButton(page, 'Acknowledge').waitFor({ state: 'detached' });
  expect(await page.locator('[data-incident] input:enabled').count()).toBe(0);
  gate.release();
  await page.locator('[data-incident]', { hasText: 'after' }).waitFor();
});

it("shows a waiting command's age and rating, and an approved one that failed in part behind many newer", async () => {
  const now = Date.now();
  const command = (
    id: string,
    msAgo: number,
    fields: Pick<typeof nodeCommands.$inferInsert, 'status' | 'rating' | 'decidedBy'>,
  ) => {
    const createdAt = new Date(now - msAgo);
    return {
      id,
      command: `jstack ${id}`,
      cluster: '',
      reason: '',
      advice: '',
      createdAt,
      updatedAt: createdAt,
      ...fields,
    };
  };
  await api.system.store.query((db) =>
    db
      .insert(nodeCommands)
      .values([
        command('approved', HOUR_MS, { status: 'partly_failed', decidedBy: 'admin' }),
        command('waiting', 0, { status: 'waiting', rating: 'dangerous' }),
        ...[1, 2, 3, 4, 5, 6].map((number) => command(`newer${number}`, number, { status: 'ran' })),
      ]),
  );
  const page = await asAdmin('/runs');
  const findRow = (id: string) => page.getByRole('listitem').filter({ hasText: `jstack ${id}` });
  expect(await findRow('approved').textContent()).toMatch(/Failed on some nodes.*admin.*Output/);
  expect(await findRow('waiting').textContent()).toMatch(/dangerous/i);
  expect(await findRow('waiting').locator('time').getAttribute('datetime')).toBe(new Date(now).toISOString());
});

it("renders a draft's Markdown", async () => {
  const text = '# Pools\n\n| Pool | Size |\n| --- | --- |\n| main | 50 |\n';
  const draft = { patternId: 'pool', digest: 'pool', title: 'Pools', text, incidentIds: [], createdAt: new Date() };
  await api.system.store.query((db) => db.insert(drafts).values({ ...draft, kind: 'knowledge', status: 'pending' }));
  const page = await asAdmin('/knowledge?view=review');
  expect(await page.locator('.markdown td').first().textContent()).toBe('main');
});

it('leaves room for the details beside a long address in the audit log', async () => {
  const name = `${'long.'.repeat(9)}address@example.com`;
  await api.call('POST', `/incidents/${await api.fire('audited')}/ack`, {}, (await api.token(name, 'operator')).token);
  const row = (await asAdmin('/audit?action=incident.ack')).getByRole('row').filter({ hasText: 'long.long' });
  const measure = async (column: number) => (await row.getByRole('cell').nth(column).boundingBox())!.width;
  expect(await measure(1)).toBeLessThan(1280 / 4);
  expect(await measure(5)).toBeGreaterThan(150);
});

it('says on each tile of the overview what it counts', async () => {
  const tiles = (await asAdmin('/')).locator('.tile small');
  expect(await tiles.first().textContent()).toContain('Of the incidents opened in this period');
  expect(new Set(await tiles.allTextContents()).size).toBe(5);
});

it("links an alert's runbook that is not indexed", async () => {
  const id = await api.fire('linked');
  const annotations = { runbook_url: 'https://wiki.example.com/linked' };
  await api.system.store.query((db) => db.update(alerts).set({ annotations }).where(eq(alerts.incidentId, id)));
  const card = (await asAdmin(`/incidents/${id}`)).getByRole('region', { name: 'Runbooks' });
  expect(await card.getByRole('link', { name: 'The runbook of' }).getAttribute('href')).toBe(annotations.runbook_url);
});

it('keeps what was typed when Back leaves the dashboard', async () => {
  const page = await asAdmin(`/incidents/${await api.fire('typed')}`);
  await findButton(page, 'Resolve').click();
  await page.getByRole('dialog').getByLabel('Reason').fill('Half a thought');
  await page.goBack();
  await page.goForward();
  await page.reload();
  await findButton(page, 'Resolve').click();
  expect(await page.getByRole('dialog').getByLabel('Reason').inputValue()).toBe('Half a thought');
});

it("fits a long assignee's name on a phone", async () => {
  const id = await api.fire('narrow');
  await api.call('POST', `/incidents/${id}/assign`, { assignee: `${'long.'.repeat(11)}name@example.com` });
  for (const path of ['/incidents?q=narrow', `/incidents/${id}`]) {
    const page = await browser.open(path, api.system.adminToken, { viewport: { width: 360, height: 740 } });
    await page.locator('.badge', { hasText: 'Assigned to' }).waitFor();
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
  }
});

it('says how many matches of a silence it does not list', async () => {
  await Promise.all(Array.from({ length: 7 }, (_, index) => api.fire(`muted${index}x`)));
  const page = await asAdmin('/silences');
  await findButton(page, 'New silence').click();
  await page.getByLabel('Matchers').fill('deployment=~"muted.*"');
  await page.getByText('It matches 7 of').waitFor();
  expect(await page.getByRole('dialog').getByRole('status').textContent()).toContain('And 2 more.');
});
