// The flows that reach beyond the console: an identity provider, a model, the nodes, the executor and the bus.
import { parseConfig } from '@dod/config';
import { notificationPendingTask, runNodeCommandRequest } from '@dod/events';
import { startModelServer } from '@dod/models/testing';
import { PAM_PARAMS } from '@dod/procedures/testing';
import { createLifetime } from '@dod/runtime';
import { afterAll, afterEach, beforeAll, expect, it } from '@jest/globals';
import { eventually, type System, startSystem } from '../harness/index.ts';
import { requestRun } from '../harness/run-client.ts';
import { OIDC_CLIENT, startIdentityProvider } from '../stand-ins/identity-provider.ts';
import { startKubernetes } from '../stand-ins/kubernetes.ts';
import { startShellMcp } from '../stand-ins/shell-mcp.ts';
import { type Browser, findAccessibilityViolations, findButton, startBrowser, submitDialog } from './browser.ts';

const [cluster, model, shell] = await Promise.all([startKubernetes(), startModelServer(), startShellMcp()]);
let system: System;
let provider: Awaited<ReturnType<typeof startIdentityProvider>>;
let browser: Browser;

beforeAll(async () => {
  system = await startSystem({
    kubeconfig: cluster.kubeconfig,
    config: {
      models: { light: model.entry() },
      command_audit: { review: ['dmesg'] },
      shell_mcp: shell.config,
      procedures: { 'pam-deploy': { fake: { fail: ['upgrade-ip@192.0.2.11'] } } },
    },
  });
  // To a browser this is another site than the provider's 127.0.0.1, so the cookies' SameSite rules apply.
  const url = system.url.replace('127.0.0.1', 'localhost');
  provider = await startIdentityProvider(`${url}/auth/callback`);
  const oidc = { issuer: provider.issuer, ...OIDC_CLIENT, groups: { developers: 'operator' } };
  Object.assign(system.config, {
    external_url: url,
    oidc: parseConfig(JSON.stringify({ external_url: url, oidc })).oidc,
  });
  await system.startServices();
  browser = await startBrowser(url);
});
afterEach(() => browser.reset());
afterAll(async () => {
  await browser?.stop();
  await system?.stop();
  await Promise.all([cluster.stop(), model.stop(), shell.stop(), provider?.stop()]);
});

const asAdmin = (path: string) => browser.open(path, system.adminToken);

it('signs on through the provider, and returns to the page that was asked for', async () => {
  provider.visitor = { email: 'dev@example.com', email_verified: true, groups: ['developers'] };
  const page = await browser.open('/incidents?severity=critical');
  await page.getByRole('link', { name: 'single sign-on' }).click();
  await page.getByText('dev@example.com').waitFor();
  expect(await page.getByLabel('Severity').inputValue()).toBe('critical');
  await submitDialog(page, 'Pause automation');
  await page.getByText('dev@example.com paused automation').waitFor();
  await system.api('POST', '/api/v1/pause', { paused: false });
});

it("shows a model's answer as text, with what it read", async () => {
  const line = 'WARN <b>pool</b> saturated: 50 of 50 busy';
  cluster.deploy({ namespace: 'shop', name: 'cart' }, 600);
  const pod = cluster.list('Pod', 'shop')[0].metadata.name;
  cluster.logs.set(`shop/${pod}`, `${line}\n`);
  model.answerWith(({ prompt }) =>
    prompt.includes('source logs')
      ? `The pool is **used up**. <img src=x>\n> ${line}\nWatch it with \`uptime\`.`
      : { toolCalls: [{ name: 'kubernetes_logs', args: { namespace: 'shop', pod } }] },
  );
  const page = await asAdmin('/ask');
  await page.getByLabel('Question').fill('why is cart slow?');
  await page.keyboard.press('Enter');
  await page.getByText('Answered by a model').waitFor();
  expect(await page.locator('.quote code').textContent()).toBe(line);
  expect(await page.locator('.markdown strong').textContent()).toBe('used up');
  expect(await page.locator('main img, main b').count()).toBe(0);
  expect(await findAccessibilityViolations(page)).toEqual([]);
});

it('runs a node command only once an admin approves it, and shows its output', async () => {
  model.answerWith(() => ({ json: { rating: 'safe', reason: 'It prints the log.', alternative: '' } }));
  shell.answerWith(() => [{ nodes: ['n1'], output: 'eth0: link is down\n' }]);
  await system.bus.ask(runNodeCommandRequest, { cluster: '', command: 'dmesg' });
  const page = await asAdmin('/');
  await page.getByRole('link', { name: 'Commands that wait for an admin: 1' }).click();
  expect(shell.commands).toEqual([]);
  await submitDialog(page, 'Approve');
  await findButton(page, 'Output').click();
  await page.getByText('eth0: link is down').waitFor();
  expect(shell.commands).toHaveLength(1);
  expect(await findAccessibilityViolations(page)).toEqual([]);
});

it('cancels a run, and resumes it', async () => {
  const run = await requestRun(system, { procedure: 'pam-deploy', strategy: 'fake', params: PAM_PARAMS });
  await run.answer('confirm');
  const page = await asAdmin(`/runs/${run.id}`);
  await submitDialog(page, 'Cancel the run');
  await page.getByText('Cancelled', { exact: true }).waitFor();
  await page.getByText('Skipped').waitFor();
  expect(await page.getByText('finished').textContent()).toBe('2 of 3 finished');
  await submitDialog(page, 'Resume');
  await page.getByText('It needs an answer').waitFor();
  expect((await run.waitUntilStopped()).status).toBe('waiting');
});

it('says that nobody is paged while no channel is configured', async () => {
  const page = await asAdmin('/');
  expect(await page.locator('.notice').textContent()).toContain('pages nobody');
});

it('replays a dead letter', async () => {
  await system.startServices(['console']);
  const lifetime = createLifetime(() => {});
  let attempt = () => Promise.reject<void>(new Error('It cannot be handled'));
  system.bus.subscribe(lifetime, notificationPendingTask, { concurrency: 1, each: () => attempt() });
  await system.bus.publish(notificationPendingTask, 'normal', [{ incidentId: 'INC-7' }]);
  await eventually(async () => (await system.api('GET', '/api/v1/dead-letters')).body.total === 1);

  const page = await asAdmin('/');
  await findButton(page, 'See the dead letters').click();
  await page.getByText('It cannot be handled').waitFor();
  const handled = new Promise<void>((resolve) => (attempt = async () => resolve()));
  await findButton(page, 'Replay').click();
  await handled;
  await page.getByText('No dead letters are left').waitFor();
  expect(await findAccessibilityViolations(page)).toEqual([]);
  await lifetime.stop();
});
