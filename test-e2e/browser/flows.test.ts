import { readFile } from 'node:fs/promises';
import { actOnIncidentRequest } from '@dod/events';
import { HOUR_MS } from '@dod/runtime';
import { alerts, incidents } from '@dod/store';
import { afterAll, afterEach, beforeAll, expect, it } from '@jest/globals';
import { eq } from 'drizzle-orm';
import type { Page } from 'playwright-core';
import { type ConsoleSystem, startConsoleSystem } from '../harness/console-system.ts';
import { eventually } from '../harness/index.ts';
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
const rowsOf = (page: Page) => page.locator('[data-incident]');
const showsRows = (page: Page, count: number) => eventually(async () => (await rowsOf(page).count()) === count, 25_000);

it('signs in, shows how to connect Alertmanager, follows the first alert, and signs out', async () => {
  const page = await browser.open('/incidents');
  await page.getByLabel('Token').fill('wrong');
  await findButton(page, 'Sign in').click();
  expect(await page.getByRole('alert').textContent()).toBe('The token is not known.');
  await page.getByLabel('Token').fill(api.system.adminToken);
  await page.keyboard.press('Enter');

  await page.getByText(`url: ${api.system.url}/webhook/alertmanager`).waitFor();
  expect(await page.evaluate('document.cookie + localStorage.length + sessionStorage.length')).toBe('00');
  await page.getByText('Live', { exact: true }).waitFor();
  await api.fire('first');
  await showsRows(page, 1);

  await findButton(page, 'Sign out').click();
  await page.getByLabel('Token').waitFor();
});

it("goes from a card's link to the evidence, and approves the fix", async () => {
  const { id } = await api.createPlannedIncident('cart');
  const page = await asAdmin(`/incidents/${id}`);
  await page.getByRole('button', { name: 'FATAL: no route' }).click();
  expect(await page.locator('dialog pre').textContent()).toBe('starting\nFATAL: no route to the database');
  expect(await page.locator('dialog mark').textContent()).toBe('FATAL: no route to the database');
  await page.keyboard.press('Escape');
  expect(await page.locator('del, ins').allTextContents()).toEqual(['- registry.lab/app:2', '+ registry.lab/app:1']);

  await submitDialog(page, 'Approve');
  await page.getByText('Approved by admin ·').waitFor();
  expect((await api.get(`/incidents/${id}`)).plan.approval.approver).toBe('admin');
});

it('names the root cause in both lists', async () => {
  const { id } = await api.createPlannedIncident('listed');
  const page = await asAdmin('/');
  const row = page.locator(`[data-incident="${id}"]`);
  expect(await row.textContent()).toContain('Revision 2 of listed exits at start.');
  await page.goto('/incidents');
  expect(await row.textContent()).toContain('Revision 2 of listed exits at start.');
});

it('assigns, escalates and snoozes', async () => {
  const { id } = await api.createPlannedIncident('handed');
  const page = await asAdmin(`/incidents/${id}`);
  await submitDialog(page, 'Assign', { 'Email address': 'dev@example.com' });
  await page.getByText('Assigned to', { exact: true }).waitFor();
  await submitDialog(page, 'Escalate', { Reason: 'It is spreading' });
  await page.getByRole('region', { name: 'Timeline' }).getByText('It is spreading').waitFor();
  await submitDialog(page, 'Snooze', { Duration: '2h' });
  await page.getByText('Snoozed until', { exact: true }).waitFor();
  const { history, snoozedUntil } = await api.get(`/incidents/${id}`);
  expect(history.filter(({ actor }: any) => actor === 'admin')).toHaveLength(3);
  expect(Date.parse(snoozedUntil) - Date.parse(history.at(-1).at)).toBe(2 * HOUR_MS);
});

it('shows the refusal of an open approval when someone else has decided', async () => {
  const { id } = await api.createPlannedIncident('raced');
  const page = await asAdmin(`/incidents/${id}`);
  await findButton(page, 'Approve').click();
  await page.getByRole('dialog').waitFor();
  await api.call('POST', `/incidents/${id}/reject`);
  await page.getByText('Someone else may have decided first').waitFor();
  await page.getByRole('dialog').getByRole('button', { name: 'Approve' }).click();
  await page.getByRole('dialog').getByRole('alert').waitFor();
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  expect(await findButton(page, 'Approve').count()).toBe(0);
});

it('takes a note and feedback, resolves, and exports the post-mortem', async () => {
  const { id } = await api.createPlannedIncident('noted');
  const page = await asAdmin(`/incidents/${id}`);
  await page.getByLabel('What you saw or tried').fill('The database was fine');
  await findButton(page, 'Add note').click();
  await page.locator('p', { hasText: 'The database was fine' }).waitFor();
  await submitDialog(page, 'Incorrect', { 'real cause': 'A firewall rule' });
  await submitDialog(page, 'Resolve');
  await page.getByText('Resolved by a person').waitFor();

  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Post-mortem').click()]);
  expect(await readFile(await download.path(), 'utf8')).toContain('The database was fine');
  expect((await api.get(`/incidents/${id}`)).feedback).toMatchObject([{ actualRootCause: 'A firewall rule' }]);
});

it('keeps filters in the URL, and exports what they match', async () => {
  const [wanted, other] = [await api.fire('filtered-one'), await api.fire('filtered-two')];
  const page = await asAdmin('/incidents');
  await page.getByLabel('Search by').fill('filtered');
  await showsRows(page, 2);
  await page.getByLabel('Label').fill('namespace=shop, deployment="filtered-one"');
  await showsRows(page, 1);
  await page.reload();
  expect(await rowsOf(page).getAttribute('data-incident')).toBe(wanted);

  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Export CSV').click()]);
  const ids = (await readFile(await download.path(), 'utf8')).match(/INC-\d+/g);
  expect(ids).toContain(wanted);
  expect(ids).not.toContain(other);

  await page.getByLabel('Severity').selectOption('critical');
  await page.getByText('Nothing matches these filters').waitFor();
  await page.goBack();
  await showsRows(page, 1);
});

it('acknowledges and silences in bulk from the keyboard', async () => {
  const ids = [await api.fire('bulk-a'), await api.fire('bulk-b'), await api.fire('bulk-c')];
  const page = await asAdmin('/incidents?q=bulk');
  await showsRows(page, 3);
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press('j', 'x', 'j', 'x', 'a');
  await page.getByText('With admin').nth(1).waitFor();
  const owners = await Promise.all(ids.map(async (id) => (await api.get(`/incidents/${id}`)).ackedBy));
  expect(owners).toEqual([null, 'admin', 'admin']);

  await press('j', 'x', 's', 'Enter');
  await page.getByText('Silenced', { exact: true }).waitFor();
  expect((await api.get('/silences')).items).toMatchObject([{ incidentId: ids[0] }]);
  await press('g', 's');
  await submitDialog(page, 'End now');
  await page.getByText('No silences').waitFor();
});

it('keeps what was typed when a silence is refused', async () => {
  const page = await asAdmin('/silences');
  await submitDialog(page, 'New silence', { Matchers: 'namespace="lab"\n\nalertname=~"Kube.*"', Duration: 'soon' });
  expect(await page.getByRole('alert').textContent()).toContain('duration');
  await page.getByLabel('Duration').fill('1h');
  await page.keyboard.press('Enter');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  expect((await api.get('/silences')).items[0].matchers).toEqual(['namespace="lab"', 'alertname=~"Kube.*"']);
});

it('pauses and resumes automation, and shows both in the audit log', async () => {
  const page = await asAdmin('/audit');
  await submitDialog(page, 'Pause automation', { Reason: 'Change freeze' });
  await page.getByText('admin paused automation').waitFor();
  expect(await api.get('/pause')).toMatchObject({ paused: true, reason: 'Change freeze' });
  await page.getByRole('cell', { name: 'Change freeze' }).waitFor();
  await submitDialog(page, 'Resume automation');
  await findButton(page, 'Pause automation').waitFor();
});

it('offers each role only what it may do, and asks for a token when its own is revoked', async () => {
  const { id } = await api.createPlannedIncident('guarded');
  const offered = async (page: Page) => {
    await page.getByText('can approve this').waitFor();
    const names = await page.getByRole('button').allTextContents();
    return ['Acknowledge', 'Reject', 'Pause automation', 'Add note'].filter((name) => names.includes(name));
  };
  const operator = await browser.open(`/incidents/${id}`, (await api.token('olga', 'operator')).token);
  expect(await offered(operator)).toHaveLength(4);

  const token = await api.token('vera', 'viewer');
  const viewer = await browser.open(`/incidents/${id}`, token.token);
  expect(await offered(viewer)).toEqual([]);
  expect(await findButton(viewer, 'Approve').count()).toBe(0);
  await api.call('DELETE', `/tokens/${token.id}`);
  await viewer.getByLabel('Token').waitFor();
});

it('shows markup as text, and links only to http and https', async () => {
  const markup = '<img src=x><b>bold</b>';
  const { id } = await api.createPlannedIncident('marked', markup);
  const annotations = { summary: markup, runbook_url: 'https://runbooks.example.com/a', other: 'javascript:void(0)' };
  await api.system.store.query((db) => db.update(alerts).set({ annotations }).where(eq(alerts.incidentId, id)));
  const page = await asAdmin(`/incidents/${id}`);
  await page.locator('summary', { hasText: markup }).click();
  await page.getByText('javascript:void(0)').waitFor();
  expect(await page.locator('main img, main b').count()).toBe(0);
  const links = await page
    .locator('main a:not([href^="/"])')
    .evaluateAll((all) => all.map((one) => one.getAttribute('href')));
  expect(new Set(links)).toEqual(new Set([annotations.runbook_url]));
});

it('keeps a title readable beside long facts, and in the order in which it was written', async () => {
  const id = await api.fire('crowded', { name: 'Fetch\u202Egnp.exe' });
  const cluster = 'arn:aws:eks:eu-west-1:000000000000:cluster/production';
  await api.system.store.query((db) => db.update(incidents).set({ cluster }).where(eq(incidents.id, id)));
  const page = await browser.open('/incidents?q=crowded', api.system.adminToken, {
    viewport: { width: 900, height: 600 },
  });
  const title = rowsOf(page).getByRole('link');
  expect(await title.textContent()).toBe('Fetch\uFFFDgnp.exe on shop/crowded');
  expect((await title.boundingBox())!.width).toBeGreaterThan(200);
});

it('does not query once per incident in a storm', async () => {
  const page = await asAdmin('/incidents?q=storm');
  await page.getByText('Nothing matches').waitFor();
  let queries = 0;
  page.on('request', (request) => {
    if (request.url().includes('q=storm')) queries++;
  });
  await Promise.all(Array.from({ length: 30 }, (_, index) => api.fire(`storm-${index}`, { count: 10 })));
  await showsRows(page, 30);
  expect(queries).toBeLessThan(15);
});

it('catches up when a storm is announced only by a reset', async () => {
  await api.fire('flood');
  const page = await asAdmin('/incidents?q=flood');
  await page.getByText('Live', { exact: true }).waitFor();
  await showsRows(page, 1);
  // Polling stops, so only the stream can bring the news.
  await page.evaluate('for (let id = setInterval(() => {}, 1e6); id > 0; id--) clearInterval(id)');
  await page.evaluate(
    'new Promise((resolve) => ((window.witness = new EventSource("/api/v1/events")).onopen = resolve))',
  );
  await page.evaluate(
    'window.heard = []; for (const name of ["incident", "reset"]) witness.addEventListener(name, () => heard.push(name))',
  );
  const flood = Array.from({ length: 250 }, (_, index) => ({
    labels: { alertname: `Flood${index}`, severity: 'info' },
  }));
  await api.system.addCopy(['ingest']).then((ingest) => ingest.api('POST', '/webhook/alertmanager', { alerts: flood }));
  await page.getByText('251 incidents').waitFor();
  expect(await page.evaluate('heard')).toContain('reset');
});

it('says when the server is gone, and catches up when it is back', async () => {
  const id = await api.fire('missed');
  const page = await asAdmin('/incidents?q=missed&state=RESOLVED');
  await page.getByText('Live', { exact: true }).waitFor();
  await api.system.startServices(['correlate']);
  await page.getByText('The connection to dod-agent is lost').waitFor();
  await api.system.bus.ask(actOnIncidentRequest, {
    incidentId: id,
    by: { name: 'admin', role: 'admin' },
    act: 'resolve',
  });
  await api.system.startServices();
  await showsRows(page, 1);
  expect(await page.getByRole('alert').count()).toBe(0);
  await page.goto('/incidents/INC-99999');
  expect(await page.getByRole('alert').textContent()).toBe('There is no incident INC-99999.');
});
