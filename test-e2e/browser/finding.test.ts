// Finding incidents, audit entries, silences and runbooks.
import { alerts, diagnoses, incidents } from '@dod/store';
import { afterAll, afterEach, beforeAll, expect, it } from '@jest/globals';
import { eq, sql } from 'drizzle-orm';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { type ConsoleSystem, startConsoleSystem } from '../harness/console-system.ts';
import { eventually } from '../harness/index.ts';
import { type Browser, findAccessibilityViolations, findButton, startBrowser, submitDialog } from './browser.ts';

const KIM = 'kim.with.a.very.long.address.indeed@platform-engineering.example.com';

let api: ConsoleSystem;
let browser: Browser;
let planned: string;
let mine: string;
let theirs: string;

beforeAll(async () => {
  api = await startConsoleSystem({
    maintenance_windows: [
      { name: 'Nightly', matchers: ['namespace="batch"'], weekly: { time_zone: 'UTC' } },
      {
        name: 'Move',
        matchers: ['namespace="db"'],
        starts_at: '2099-06-15T12:00:00Z',
        ends_at: '2099-06-16T12:00:00Z',
      },
    ],
  });
  planned = (await api.createPlannedIncident('cart')).id;
  mine = await api.fire('pay', { count: 2 });
  theirs = await api.fire('mail');
  await api.call('POST', `/incidents/${mine}/ack`, {});
  await api.call('POST', `/incidents/${theirs}/ack`, {}, (await api.token(KIM, 'operator')).token);
  await api.system.store.query(async (db) => {
    await db.update(incidents).set({ team: 'Shop' }).where(eq(incidents.id, mine));
    await db.update(incidents).set({ team: 'shop-eu' }).where(eq(incidents.id, theirs));
    const labels = sql`labels || '{"tier": "gold", "pod": "pay-x7k2p"}'`;
    await db.update(alerts).set({ name: 'QueueBacklog', labels }).where(eq(alerts.fingerprint, 'pay-1'));
  });
  browser = await startBrowser(api.system.url);
});
afterEach(() => browser.reset());
afterAll(async () => {
  await browser?.stop();
  await api?.stop();
});

const asAdmin = (path: string, options?: BrowserContextOptions) => browser.open(path, api.system.adminToken, options);
const showsIncidents = (page: Page, ids: string[]) =>
  eventually(async () => expect(await page.locator('[data-incident] .id').allTextContents()).toEqual(ids));

it('has views of what needs a person, what nobody took, and what is mine', async () => {
  const page = await asAdmin('/incidents');
  for (const [view, ids] of Object.entries({ 'Needs a person': [planned], Mine: [mine], Unacknowledged: [planned] })) {
    await findButton(page, view).click();
    await showsIncidents(page, ids);
  }
  expect(page.url()).toContain('view=unacknowledged');
});

it('finds an incident by a later alert, a bare label, or a team in any case', async () => {
  const expected = {
    'q=queuebacklog': [mine],
    'q=x7k2p+crashing': [mine],
    'label=tier=gold': [mine],
    'label=tier': [mine],
    'label=tier=gold&label=replica=0': [],
    'team=SHOP': [mine],
    'team=sho': [],
    'teamLike=shop': [mine],
    'teamLike=SHO': [theirs, mine],
    'teamLike=%25': [],
  };
  for (const [query, ids] of Object.entries(expected))
    expect([query, (await api.get(`/incidents?${query}`)).items.map(({ id }) => id)]).toEqual([query, ids]);
});

it('keeps the list while a label is half typed', async () => {
  const page = await asAdmin('/incidents');
  await page.getByLabel('Label').fill('tier');
  await showsIncidents(page, [mine]);
  await page.getByLabel('Label').fill('tier="go');
  await page.getByText('The filter was not applied').waitFor();
  await showsIncidents(page, [mine]);
  expect(await page.getByLabel(`Select ${mine}`).isDisabled()).toBe(true);
});

it('suggests names in the audit log, takes a part of one, and pages back', async () => {
  const page = await asAdmin('/audit?actor=KIM&action=ack');
  await eventually(async () => expect(await page.locator('tbody .person').allTextContents()).toEqual([KIM]));
  await page.locator(`option[value="${KIM}"]`).waitFor({ state: 'attached' });
  expect((await page.locator('tbody .person').boundingBox())!.width).toBeLessThan(250);

  await api.system.store.transaction(async (tx) => {
    for (let index = 0; index < 120; index++) tx.audit({ actor: `person-${index}`, action: 'page.turn' });
  });
  await page.goto('/audit?action=page.turn');
  for (const [button, first] of [
    ['Next', 69],
    ['Next', 19],
    ['Previous', 69],
    ['Previous', 119],
  ]) {
    await findButton(page, `${button} page`).click();
    await page.locator('tbody tr:first-child').getByText(`person-${first}`, { exact: true }).waitFor();
  }
  expect(await findButton(page, 'Previous page').count()).toBe(0);
});

it('shows what a silence would match, its year, who ended it, and the maintenance windows', async () => {
  const page = await asAdmin('/silences?all=true');
  const windows = page.getByRole('region', { name: 'Maintenance windows' }).getByRole('listitem');
  expect(await windows.first().textContent()).toMatch(/^Active until.*Nightly.*Sun 00:00–24:00 \(UTC\)/);
  expect(await windows.last().textContent()).toMatch(/^To begin.*Move.*2099/);

  await findButton(page, 'New silence').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Matchers').fill('deployment=~"pa.*"');
  await dialog.getByText('It matches 2 of 4 firing alerts.').waitFor();
  await dialog.getByText(`${mine} · QueueBacklog · shop · pay-x7k2p`).waitFor();
  await dialog.getByLabel('Matchers').fill('deployment="pya"');
  await dialog.getByText('It matches no alert').waitFor();
  await dialog.getByLabel('Duration').fill('365d');
  await dialog.getByRole('button', { name: 'New silence' }).click();
  const ends = page.locator('tbody time');
  const year = new Date((await ends.getAttribute('datetime'))!).getFullYear();
  // On the first day of a leap year, 365 days end in the same year.
  expect((await ends.textContent())!.includes(String(year))).toBe(year !== new Date().getFullYear());
  await submitDialog(page, 'End now');
  await page.getByText('Ended by admin').waitFor();
});

it("links the cited runbook, leaves out other services' runbooks, and sets tables and tasks", async () => {
  const body = '| Code | Meaning |\n| --- | --- |\n| 137 | Killed |\n\n- [x] Look\n- [ ] Fix\n';
  const documents = [
    { source: 'cited.md', text: `# Zebra\n\n${body}` },
    ...['cart', 'mail'].map((name) => ({
      source: `${name}.md`,
      text: `---\nservices: [${name}]\n---\n# CrashLooping ${name}\n\nAfter a bad rollout, restart it.`,
    })),
  ];
  await api.call('POST', '/knowledge/documents', { documents });
  const { source } = (await api.get('/knowledge/search?q=Zebra')).items[0];
  const runbook = { title: 'Zebra', section: '', source, url: null, text: body, matchedBy: 'url' };
  const knowledge = JSON.stringify({ knowledge: { runbook, similar: [] } });
  await api.system.store.query((db) => db.update(diagnoses).set({ report: sql`report || ${knowledge}::jsonb` }));

  const page = await asAdmin(`/incidents/${planned}`);
  const card = page.getByRole('region', { name: 'Runbooks' });
  await card.getByRole('link', { name: 'CrashLooping cart' }).waitFor();
  expect(await card.getByText('CrashLooping mail').count()).toBe(0);
  await card.getByRole('link', { name: 'Zebra' }).click();
  await page.locator('article table').waitFor();
  expect(await page.locator('article td').allTextContents()).toEqual(['137', 'Killed']);
  expect(await page.locator('article .task:has(:checked)').allTextContents()).toEqual(['Look']);
  expect(await findAccessibilityViolations(page)).toEqual([]);
});

it('keeps every page and action within the screen of a phone', async () => {
  const page = await asAdmin(`/incidents/${planned}`, { viewport: { width: 360, height: 740 } });
  await page.getByText('Post-mortem').waitFor();
  const outside: unknown[] = [];
  for (const control of await page.locator('nav a:visible, .actions :is(a, button):visible').all()) {
    const { x, width } = (await control.boundingBox())!;
    if (x + width > 360) outside.push(await control.textContent());
  }
  expect(outside).toEqual([]);
});

it('names the days at the ends of a 24-hour axis', async () => {
  const page = await asAdmin('/?window=1d');
  expect(await page.locator('.times span').first().textContent()).toMatch(/^\w{3} \d+,.* \d\d:\d\d$/);
});

it('loads a long history one page at a time', async () => {
  await api.system.store.query((db) =>
    db.execute(sql`
      with grown as (update incidents set version = 550 where id = ${theirs})
      insert into history (incident_id, version, at, event, from_state, to_state, reason, actor)
      select id, n, created_at, 'note', state, state, 'Entry ' || n, 'dod-agent'
      from incidents, generate_series(version + 1, 550) n where id = ${theirs}`),
  );
  const page = await asAdmin(`/incidents/${theirs}`);
  for (const left of [542, 350, 150]) await findButton(page, `Show earlier entries (${left} more)`).click();
  await eventually(async () => expect(await page.locator('ol.timeline > li').count()).toBe(550));
  expect(await page.getByText('Show earlier entries').count()).toBe(0);
});
