// A person in a browser approves, sees verified, and undoes changes on a real cluster.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import type { Page } from 'playwright-core';
import { type Browser, startBrowser, submitDialog } from '../browser/browser.ts';
import { startDod } from '../harness/index.ts';
import { createApiClient } from '../harness/system.ts';
import { inNamespace, kubeconfig, type Namespace, waitFor } from '../lab/cluster.ts';
import { startOutOfMemoryWorkload } from '../lab/out-of-memory.ts';

const TIMEOUT_MS = 280_000;
const ADMIN_TOKEN = 'cluster-test-admin-token-0123456789';
const INGEST_TOKEN = 'cluster-test-ingest-token-0123456789';
const folder = mkdtempSync(join(tmpdir(), 'dod-lab-dashboard-'));
let dod: Awaited<ReturnType<typeof startDod>>;
let browser: Browser;

beforeAll(async () => {
  const config = join(folder, 'dod.yaml');
  writeFileSync(config, 'verification: {stable_for: 8s}');
  const env = { KUBECONFIG: kubeconfig, DOD_ADMIN_TOKEN: ADMIN_TOKEN, DOD_INGEST_TOKEN: INGEST_TOKEN };
  dod = await startDod(['up', '--data-dir', join(folder, 'data'), '--config', config], { env });
  browser = await startBrowser(dod.url);
}, TIMEOUT_MS);
afterAll(async () => {
  try {
    await browser?.reset();
  } finally {
    await Promise.all([browser?.stop(), dod?.stop()]);
    rmSync(folder, { recursive: true });
  }
}, TIMEOUT_MS);

const read = async (path: string) =>
  (await createApiClient(dod.url)('GET', `/api/v1${path}`, undefined, ADMIN_TOKEN)).body;
const readLimit = async (namespace: Namespace, name: string) =>
  (await namespace.get('deployment', name)).spec.template.spec.containers[0].resources.limits.memory;
const findCard = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

/** Alerts on a Deployment that needs this much memory, and approves the higher limit on the incident's page. */
async function approveHigherLimit(namespace: Namespace, name: string, megabytes: number) {
  const { metadata } = await startOutOfMemoryWorkload(namespace, name, megabytes);
  const labels = {
    alertname: 'KubePodCrashLooping',
    severity: 'warning',
    namespace: namespace.name,
    pod: metadata.name,
  };
  const startsAt = new Date();
  async function sendAlert(fields: object) {
    const body = { alerts: [{ labels, startsAt, ...fields }] };
    expect((await createApiClient(dod.url)('POST', '/webhook/alertmanager', body, INGEST_TOKEN)).status).toBe(202);
  }
  await sendAlert({ status: 'firing' });
  const { id } = await waitFor('the incident', async () => (await read(`/incidents?q=${namespace.name}`)).items[0]);

  const page = await browser.open(`/incidents/${id}`, ADMIN_TOKEN);
  page.setDefaultTimeout(TIMEOUT_MS / 2);
  const proposed = (await findCard(page, 'Fix').locator('ins').first().textContent())!.replace('+ ', '');
  expect(await readLimit(namespace, name)).toBe('32Mi');
  await submitDialog(page, 'Approve');
  return { id, page, proposed, resolveAlert: () => sendAlert({ status: 'resolved', endsAt: new Date() }) };
}

it.concurrent(
  'approves a fix, and sees it verified once the alert clears',
  () =>
    inNamespace(async (namespace) => {
      const { id, page, proposed, resolveAlert } = await approveHigherLimit(namespace, 'search', 40);
      await waitFor('the fix to be applied', async () => (await read(`/incidents/${id}`)).clearBy);
      await resolveAlert();
      await page.getByText('Fixed and verified').first().waitFor();
      expect(await readLimit(namespace, 'search')).toBe(proposed);
    }),
  TIMEOUT_MS,
);

it.concurrent(
  'approves a fix that does not help, and then its undo',
  () =>
    inNamespace(async (namespace) => {
      const { page, proposed } = await approveHigherLimit(namespace, 'leak', 1000);
      const undo = findCard(page, 'Undo');
      await undo.getByText('+ 32Mi').first().waitFor();
      expect(await readLimit(namespace, 'leak')).toBe(proposed);
      await submitDialog(page, 'Approve');
      await undo.getByText('Undone', { exact: true }).waitFor();
      expect(await readLimit(namespace, 'leak')).toBe('32Mi');
    }),
  TIMEOUT_MS,
);
