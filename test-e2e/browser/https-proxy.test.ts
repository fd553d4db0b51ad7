// Signing in as in production: the browser speaks HTTPS to a proxy, which speaks HTTP to the console.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { createServer, type Server } from 'node:https';
import type { AddressInfo } from 'node:net';
import { afterAll, afterEach, beforeAll, expect, it } from '@jest/globals';
import type { Page } from 'playwright-core';
import { type System, startSystem } from '../harness/index.ts';
import { OIDC_CLIENT, startIdentityProvider } from '../stand-ins/identity-provider.ts';
import { type Browser, findButton, startBrowser, submitDialog } from './browser.ts';

const DEVELOPER = { email: 'dev@example.com', groups: ['developers'] };

let system: System;
let provider: Awaited<ReturnType<typeof startIdentityProvider>>;
let proxy: Server;
let browser: Browser;

beforeAll(async () => {
  const args = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout - -out -'.split(' ');
  const pem = execFileSync('openssl', args, { stdio: 'pipe' });
  proxy = createServer({ key: pem, cert: pem }, (incoming, outgoing) => {
    const headers = { ...incoming.headers, host: new URL(system.url).host, 'x-forwarded-proto': 'https' };
    const upstream = request(system.url + incoming.url, { method: incoming.method, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode!, answer.headers)),
    );
    incoming.pipe(upstream.on('error', () => outgoing.destroy()));
    outgoing.on('close', () => upstream.destroy());
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const url = `https://localhost:${(proxy.address() as AddressInfo).port}`;
  provider = await startIdentityProvider(`${url}/auth/callback`);
  const oidc = { issuer: provider.issuer, ...OIDC_CLIENT, groups: { developers: 'operator' } };
  system = await startSystem({ services: ['correlate', 'console'], config: { external_url: url, oidc } });
  browser = await startBrowser(url);
});
afterEach(() => browser.reset());
afterAll(async () => {
  await browser?.stop();
  proxy?.close().closeAllConnections();
  await system?.stop();
  await provider?.stop();
});

const open = (path: string) => browser.open(path, undefined, { ignoreHTTPSErrors: true });
const signOn = (page: Page) => page.getByRole('link', { name: 'single sign-on' }).click();

it('signs in with a token, writes, and signs out', async () => {
  const page = await open('/silences');
  await page.locator('input').fill(system.adminToken);
  await page.keyboard.press('Enter');
  await submitDialog(page, 'New silence', { Matchers: 'namespace="lab"' });
  await findButton(page, 'End now').waitFor();
  expect(await page.context().cookies()).toMatchObject([{ name: 'dod_session', secure: true, httpOnly: true }]);
  await findButton(page, 'Sign out').click();
  await page.getByRole('link', { name: 'single sign-on' }).waitFor();
});

it('explains a failed single sign-on on the sign-in page, and lets the person try again', async () => {
  provider.visitor = undefined;
  const page = await open('/incidents?severity=critical');
  await signOn(page);
  expect(await page.getByRole('alert').textContent()).toMatch(/^Single sign-on failed. It was cancelled/);
  provider.visitor = DEVELOPER;
  await signOn(page);
  expect(await page.getByLabel('Severity').inputValue()).toBe('critical');
});

it('finishes two sign-ons that overlap, each on its own page', async () => {
  provider.visitor = DEVELOPER;
  const page = await open('/');
  const begun: [string, string][] = [];
  for (const path of ['/silences', '/audit']) {
    const response = await page.request.get(`/auth/login?next=${path}`, { maxRedirects: 0 });
    begun.push([path, response.headers().location]);
  }
  for (const [path, atProvider] of begun) {
    const tab = await page.context().newPage();
    await tab.goto(atProvider);
    await tab.locator('.current-user', { hasText: DEVELOPER.email }).waitFor();
    expect(new URL(tab.url()).pathname).toBe(path);
  }
});
