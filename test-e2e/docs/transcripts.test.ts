// Runs the commands that the guides show with their output, and compares what they print.
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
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
  await eventually(() => expect(server.output.stdout).toContain('is ready'));
}

/** Saves the guide's first configuration, and the Markdown file that it says to save. */
function saveFiles(page) {
  const [, name] = /Save this (?:one )?as `(.*?)`/.exec(readPage(page)) ?? [];
  writeFileSync(join(options.cwd, 'dod.yaml'), listBlocks(page, 'yaml')[0]);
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

/** Each line that the page shows must be printed, in that order. A line of `...` stands for what was left out. */
async function expectTranscripts(page) {
  const transcripts = listTranscripts(page);
  expect(transcripts.length).toBeGreaterThan(0);
  for (const { command, output } of transcripts) {
    const { code, stdout, stderr } = await runDod(findDodArguments(command), options);
    const printed = stdout.split('\n').map(normalize);
    let position = 0;
    for (const line of output.filter((one) => one !== '...').map(normalize)) {
      expect({ command, stderr, lines: printed.slice(position) }).toMatchObject({
        lines: expect.arrayContaining([line]),
      });
      position = printed.indexOf(line, position) + 1;
    }
    expect({ command, code }).toEqual({ command, code: 0 });
  }
}

it.each(['README.md', 'README.zh-CN.md', 'docs/guides/diagnose.md'])('prints what %s shows', expectTranscripts);

it('accepts the first configuration', async () => {
  saveFiles('docs/guides/connect-alerts.md');
  await expectTranscripts('docs/guides/connect-alerts.md');
});

it('prints what the guides show of the demo', async () => {
  await start('--demo');
  await eventually(async () => {
    const { stdout } = await runDod(['incidents'], options);
    expect(stdout.match(/^INC-[12] .*plan to approve/gm)).toHaveLength(2);
  });
  saveFiles('docs/guides/add-runbooks.md');
  for (const name of ['try-it', 'try-it.zh-CN', 'approve-fixes', 'add-runbooks'])
    await expectTranscripts(`docs/guides/${name}.md`);
});

it("rehearses the guide's procedure", async () => {
  saveFiles('docs/guides/write-a-procedure.md');
  await start('--config', 'dod.yaml');
  await expectTranscripts('docs/guides/write-a-procedure.md');
});
