import { execFileSync } from 'node:child_process';
import axe from 'axe-core';
import { type BrowserContextOptions, chromium, type Page } from 'playwright-core';

export type Browser = Awaited<ReturnType<typeof startBrowser>>;

function findChromium(): string {
  try {
    return execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
  } catch {
    throw new Error('These tests need chromium on PATH. On Debian: apt-get install chromium');
  }
}

export async function startBrowser(url: string) {
  const browser = await chromium.launch({ executablePath: findChromium() });
  /** Uncaught errors, and whatever the content security policy blocked. */
  const pageErrors: string[] = [];

  /** A browser profile of its own. It is signed in if there is a token. */
  async function open(path: string, token?: string, options: BrowserContextOptions = {}): Promise<Page> {
    const context = await browser.newContext({ baseURL: url, locale: 'en-GB', ...options });
    context.setDefaultTimeout(25_000);
    if (token) await context.request.post('/api/v1/session', { data: { token }, failOnStatusCode: true });
    const page = await context.newPage();
    page.on('pageerror', (error) => pageErrors.push(error.message));
    page.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) pageErrors.push(message.text());
    });
    await page.goto(path);
    return page;
  }

  return {
    open,
    /** Closes every profile, and fails if anything went wrong in one. */
    async reset(): Promise<void> {
      for (const context of browser.contexts()) await context.close();
      if (pageErrors.length > 0) throw new Error(pageErrors.splice(0).join('\n'));
    },
    stop: () => browser.close(),
  };
}

export const findButton = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

/** Presses a button, fills in its dialog, and confirms. */
export async function submitDialog(page: Page, name: string, fields: Record<string, string> = {}): Promise<void> {
  await findButton(page, name).click();
  const dialog = page.getByRole('dialog');
  for (const [label, text] of Object.entries(fields)) await dialog.getByLabel(label).fill(text);
  await dialog.getByRole('button', { name, exact: true }).click();
}

/** What axe finds, of any impact. */
export async function findAccessibilityViolations(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const found: axe.AxeResults = await page.evaluate('axe.run({ resultTypes: ["violations"] })');
  return found.violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 150)}`));
}
