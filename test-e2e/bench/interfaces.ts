// Every command, route, MCP tool and page, on an installation of the usual size and on a larger one. It fails if one
// has no entry.
// npm run bench:interfaces -- [--scale 10] [WORD...] times only the entries that hold one of the words, such as oncall
// or 'GET /incidents'. With --scale 1 it times only the usual size.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import { errorMessage } from '@dod/runtime';
import { type Browser, startBrowser } from '../browser/browser.ts';
import { runDod } from '../harness/dod-command.ts';
import { startDod } from '../harness/dod-server.ts';
import { type SeededInstall, startSeededInstall, USUAL_ROW_COUNTS } from './interfaces-install.ts';
import { TIMED_OPERATIONS, type TimedOperation } from './interfaces-operations.ts';
import { TOKEN } from './server.ts';

const { values, positionals: words } = parseArgs({
  options: { scale: { type: 'string', default: '10' } },
  allowPositionals: true,
});
const TRIES = 3;
const ENOUGH_MS = 150;
const SUBJECT = /\{(\w+)\}/g;
const PASSWORDS = Object.fromEntries((await runDod(['credentials'])).stdout.split('\n').map((line) => line.split('=')));

async function request({ target }: SeededInstall, method: string, path: string, body?: unknown, gzip = false) {
  const token = path.startsWith('//webhook') ? TOKEN : target.access.adminToken;
  const accept = path === '//mcp' ? 'application/json, text/event-stream' : '*/*';
  const response = await fetch(target.url + (path.startsWith('//') ? path.slice(1) : `/api/v1${path}`), {
    method,
    headers: {
      authorization: `Bearer ${token}`,
      'content-type': 'application/json',
      accept,
      ...(gzip && { 'content-encoding': 'gzip' }),
    },
    body: gzip ? gzipSync(JSON.stringify(body)) : JSON.stringify(body),
  });
  // This stream never ends.
  if (response.ok && path === '/events') return response.body!.cancel().then(() => '');
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return text;
}

async function mcp(install: SeededInstall, method: string, params: object) {
  const text = await request(install, 'POST', '//mcp', { jsonrpc: '2.0', id: 1, method, params });
  if (/"isError":true|^\{"jsonrpc":"2.0","id":1,"error"/.test(text)) throw new Error(text);
  return text;
}

async function command({ target, kubeconfig }: SeededInstall, args: string[], { body, exitCode = 0 }: TimedOperation) {
  const { databaseUrl, natsUrl, adminToken } = target.access;
  const servers = ['serve', 'migrate'].includes(args[0]!) && { DATABASE_URL: databaseUrl, NATS_URL: natsUrl };
  const env = {
    ...servers,
    ...(args[0] === 'nats-users' && PASSWORDS),
    DOD_DATA_DIR: join(target.folder, 'data'),
    KUBECONFIG: kubeconfig,
    DOD_ADMIN_TOKEN: adminToken,
  };
  if (args[0] === 'up') return target.restart().then(() => '');
  if (args[0] === 'serve') return (await (await startDod(args, { env })).stop()).stdout;
  const { code, stdout, stderr } = await runDod(args, { env, input: body as string | undefined });
  if (code !== exitCode) throw new Error(`Exit code ${code}: ${stderr}`);
  return stdout;
}

/** Opens a page, and gives its markup once all of it has loaded. */
async function visit(page: Awaited<ReturnType<Browser['open']>>, path: string) {
  await page.goto(path);
  await page.locator('main:has(h1):not(:has(.loading))').waitFor();
  if ((await page.locator('[role=alert]').count()) > 0) throw new Error(await page.locator('main').innerText());
  return page.content();
}

/** The fastest of a few tries, and the size of the answer. */
async function time(install: SeededInstall, entry: TimedOperation, open: (path: string) => Promise<string>) {
  const tries: number[] = [];
  let answer: string;
  do {
    const made: Record<string, any> = {};
    for (const [, name] of JSON.stringify(entry).matchAll(SUBJECT))
      made[name!] ??= await install.subjects[name!]!(made);
    const [kind, ...rest] = entry.what.split(' ').map((word) => word.replace(SUBJECT, (_, name) => made[name]));
    const { body } = JSON.parse(JSON.stringify(entry), (_, value) =>
      typeof value === 'string' && /^\{\w+\}$/.test(value) ? made[value.slice(1, -1)] : value,
    );
    const began = performance.now();
    if (kind === 'dod') answer = await command(install, rest, entry);
    else if (kind === 'mcp') answer = await mcp(install, 'tools/call', { name: rest[0], arguments: body });
    else if (kind === 'page') answer = await open(rest[0]!);
    else answer = await request(install, kind!, rest[0]!, body, entry.gzip);
    tries.push(performance.now() - began);
  } while (!entry.once && tries.length < TRIES && tries.reduce((sum, ms) => sum + ms) < ENOUGH_MS);
  return { ms: Math.min(...tries), bytes: answer.length };
}

/** Each command that does something, with those below it. */
async function listCommands(...above: string[]): Promise<string[]> {
  const { stdout } = await runDod([...above, '--help']);
  const listed = stdout.slice(stdout.indexOf('Options:')).matchAll(/^ {2}(?!help )([a-z][a-z-]*)(?: [[<]| {2})/gm);
  const below: string[] = [];
  for (const [, name] of listed) below.push(...(await listCommands(...above, name!)));
  return below.length > 0 ? below : [`dod ${above.join(' ')}`];
}

/** Lists the operations that the product has and the benchmark does not time. */
async function listUntimedOperations(install: SeededInstall) {
  const { paths } = await install.target.api('/openapi.json');
  const pages = readFileSync(new URL('../../services/console/web/src/shell/page-routes.ts', import.meta.url), 'utf8');
  const offered = [
    ...Object.entries<object>(paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replace('/api/v1', '')}`),
    ),
    ...JSON.parse(await mcp(install, 'tools/list', {})).result.tools.map(({ name }) => `mcp ${name}`),
    ...[...pages.matchAll(/path: '(.+?)'/g)].map(([, path]) => `page ${path}`),
    ...(await listCommands()),
  ];
  return offered.filter((name) => {
    const pattern = new RegExp(`^${name.replace(/\{id\}|:id/, '[^/]+')}(?:$|[ ?])`);
    return !TIMED_OPERATIONS.some(({ what }) => pattern.test(what));
  });
}

const nameOf = ({ what, variant }: TimedOperation) => (variant ? `${what} (${variant})` : what);
const unknown = words.filter((word) => !TIMED_OPERATIONS.some((entry) => nameOf(entry).includes(word)));
if (unknown.length > 0) throw new Error(`No entry of interfaces-operations.ts holds ${unknown.join(' or ')}.`);
const chosen = TIMED_OPERATIONS.filter(
  (entry) => words.length === 0 || entry.setsUp || words.some((word) => nameOf(entry).includes(word)),
);
const scales = [...new Set([1, Number(values.scale)])];
const folder = mkdtempSync(join(tmpdir(), 'dod-bench-'));
const problems: string[] = [];
const usual = new Map<TimedOperation, number>();
const row = (what: string, ...cells: string[]) =>
  console.log(what.slice(0, 70).padEnd(70), ...cells.map((cell) => cell.padStart(9)));

console.log(
  `Usual: ${Object.entries(USUAL_ROW_COUNTS)
    .map(([what, count]) => `${count} ${what}`)
    .join('; ')}.`,
);
row('', 'usual, ms', `x${values.scale}, ms`, 'ratio', 'kB');
for (const [round, scale] of scales.entries()) {
  const install = await startSeededInstall(scale, folder);
  let browser: Browser | undefined;
  try {
    if (round === 0 && words.length === 0)
      problems.push(...(await listUntimedOperations(install)).map((name) => `${name} has no entry.`));
    if (chosen.some(({ what }) => what.startsWith('page'))) browser = await startBrowser(install.target.url);
    const page = await browser?.open('/ask', install.target.access.adminToken);
    for (const entry of chosen) {
      // An open page would fetch again whatever the later entries change.
      if (page && !entry.what.startsWith('page') && page.url() !== 'about:blank') await page.goto('about:blank');
      try {
        const { ms, bytes } = await time(install, entry, (path) => visit(page!, path));
        if (round === 0) usual.set(entry, ms);
        const before = usual.get(entry) ?? Number.NaN;
        if (round === scales.length - 1)
          row(nameOf(entry), before.toFixed(0), ms.toFixed(0), (ms / before).toFixed(1), (bytes / 1000).toFixed(0));
      } catch (error) {
        problems.push(`${nameOf(entry)} failed at x${scale}: ${errorMessage(error).trim().slice(0, 300)}`);
      }
    }
  } finally {
    await browser?.stop();
    await install.stop();
  }
}
rmSync(folder, { recursive: true });
console.log(
  [`It took ${process.uptime().toFixed(0)} s. Load average: ${loadavg()[0]!.toFixed(1)}`, ...problems].join('\n'),
);
if (problems.length > 0) process.exitCode = 1;
