// Runs the commands that the guides show with their output, and compares what they print.
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { eventually } from '@dod/servers/testing';
import { afterEach, beforeEach, expect, it } from '@jest/globals';
import { runDod, spawnDod } from '../harness/dod-command.ts';
import { findDodArguments, listBlocks, listTranscripts, ROOT, readPage } from './pages.ts';

let options;
let server;

beforeEach(() => {
  const cwd = mkdtempSync(join(tmpdir(), 'dod-guide-'));
  for (const folder of ['cli', 'examples']) symlinkSync(ROOT + folder, join(cwd, folder));
  options = { cwd, env: { DOD_DATA_DIR: join(cwd, 'data') } };
});

afterEach(async () => {
  await server?.stop();
  server = undefined;
  rmSync(options.cwd, { recursive: true });
});

async function start(...args) {
  server = spawnDod(['up', '--port', '0', ...args], options);
  await eventually(() => expect(server.output.stdout).toMatch(/is ready|已就绪/));
}

/** Saves the guide's first configuration, and the Markdown file that it says to save. */
function saveFiles(page) {
  const [, name] = /Save this (?:one )?as `(.*?)`/.exec(readPage(page)) ?? [];
  const [config] = listBlocks(page, 'yaml');
  writeFileSync(join(options.cwd, /^# (\S+)/.exec(config)[1]), config);
  if (!name) return;
  mkdirSync(dirname(join(options.cwd, name)));
  writeFileSync(join(options.cwd, name), listBlocks(page, 'markdown')[0]);
}

/** Ages, and the padding of columns, differ from run to run. */
const normalize = (line) =>
  line
    .replace(/\b\d+[sm]\b/, 'AGE')
    .replace(/ +/g, ' ')
    .trim();

/** The lines that the page shows and its commands do not print, in that order. A line of `...` stands for any lines. */
async function listDifferences(page) {
  const transcripts = listTranscripts(page);
  const differences = transcripts.length > 0 ? [] : [`${page} shows no command`];
  for (const { command, output } of transcripts) {
    const { code, stdout, stderr } = await runDod(findDodArguments(command), options);
    if (code !== 0) differences.push(`${command} exited with ${code}: ${stderr}`);
    const printed = stdout.split('\n').map(normalize);
    let position = 0;
    for (const line of output.filter((one) => one !== '...').map(normalize)) {
      const found = printed.indexOf(line, position);
      if (found < 0) differences.push(`${command} did not print "${line}", but:\n${stdout}`);
      else position = found + 1;
    }
  }
  return differences;
}

it.each(['README.md', 'README.zh-CN.md', 'docs/guides/diagnose.md'])('prints what %s shows', async (page) => {
  expect(await listDifferences(page)).toEqual([]);
});

it('accepts the first configuration', async () => {
  saveFiles('docs/guides/connect-alerts.md');
  expect(await listDifferences('docs/guides/connect-alerts.md')).toEqual([]);
});

it('prints what the guides show of the demo', async () => {
  await start('--demo');
  await eventually(async () => {
    const { stdout } = await runDod(['incidents'], options);
    expect(stdout.match(/^INC-[12] .*plan to approve/gm)).toHaveLength(2);
  });
  saveFiles('docs/guides/approve-fixes.md');
  saveFiles('docs/guides/add-runbooks.md');
  for (const name of ['try-it', 'approve-fixes', 'add-runbooks'])
    expect(await listDifferences(`docs/guides/${name}.md`)).toEqual([]);
});

it('prints what the Chinese guide shows of the demo', async () => {
  await start('--demo', '--language', 'zh-CN');
  await eventually(async () => expect((await runDod(['incidents'], options)).stdout).toMatch(/^INC-1 .*方案待批准/m));
  expect(await listDifferences('docs/guides/try-it.zh-CN.md')).toEqual([]);
});

it("rehearses the guide's procedure, and does none of its steps for real without a cluster", async () => {
  const requests = [];
  const broker = createServer((request, response) => {
    requests.push(request.url);
    response.end('{}');
  });
  await once(broker.listen(0, '127.0.0.1').unref(), 'listening');
  saveFiles('docs/guides/write-a-procedure.md');
  const [config] = listBlocks('docs/guides/write-a-procedure.md', 'yaml');
  writeFileSync(
    join(options.cwd, 'dod.yaml'),
    config.replace('broker.example.com:8080', `127.0.0.1:${broker.address().port}`),
  );
  await start('--config', 'dod.yaml');
  expect(await listDifferences('docs/guides/write-a-procedure.md')).toEqual([]);

  const { code, stdout } = await runDod(['run', 'flush-queue', '--set', 'QUEUE=mail', '--yes'], options);
  broker.close();
  expect(stdout).toContain('No cluster is configured');
  expect({ code, requests }).toEqual({ code: 1, requests: [] });
});
