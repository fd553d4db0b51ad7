// Every command, under zh-CN, against the demo.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PAM_PARAMS } from '@dod/procedures/testing';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { eventually, runDod, spawnDod } from '../harness/index.ts';

const folder = mkdtempSync(join(tmpdir(), 'dod-chinese-'));
const env = { DOD_DATA_DIR: folder };
const demo = spawnDod(['up', '--demo', '--port', '0', '--language', 'zh-CN'], { env });
/** What a diagnosis could not read depends on the machine's load, and names queries and other programs' errors. */
const limitations: string[] = [];
let server: { DOD_URL: string; DOD_TOKEN: string };

async function dod(line: string, given: object = env): Promise<string> {
  const { stdout, stderr } = await runDod(line.split(' '), { env: { ...given }, cwd: folder, input: '' });
  return stdout + stderr;
}

const fetchFromApi = (path: string) =>
  fetch(`${server.DOD_URL}/api/v1${path}`, { headers: { authorization: `Bearer ${server.DOD_TOKEN}` } });

/** Quotes and commands, Kubernetes' own events, and the diff of a plan, which is stored in English. */
const SHOWN_AS_IT_IS = /^\s*(?:[>$|]|bash |pwsh )|: Scaled (?:up|down) replica set|^ {5}(?:[-+] |Pods of the restored)/;

/** Finds the lines with three English words in a row, or with an English heading. */
function findEnglishProse(output: string): string[] {
  return output
    .replace(/^```[^]*?^```/gm, '')
    .split('\n')
    .filter((line) => !SHOWN_AS_IT_IS.test(line) && !limitations.includes(line.trim()))
    .filter((line) => {
      const words = line.replace(/(?:dod|kubectl)(?: [!-~]+)+|的日志：.*|`.*?`|“.*?”|".*?"/g, '');
      return /(?<![\w./=-])(?:[A-Za-z][a-z]*,? ){2}[a-z]+(?![\w/=-])|^[A-Z]{2,}(?: +[A-Z]{2,})+$|^[A-Z][a-z]+$/.test(
        words,
      );
    });
}

beforeAll(async () => {
  writeFileSync(join(folder, 'params.json'), JSON.stringify(PAM_PARAMS));
  await eventually(() => demo.output.stdout !== '' || demo.child.exitCode !== null, 50_000);
  const link = new URL(/http:\S+/.exec(demo.output.stdout)![0]);
  server = { DOD_URL: link.origin, DOD_TOKEN: link.searchParams.get('token')! };
  for (let number = 1; number <= 8; number++) {
    const { diagnosis } = await eventually(async () => {
      const incident = await (await fetchFromApi(`/incidents/${number}`)).json();
      return Boolean(incident.diagnosis && incident.decision && (number > 3 || incident.plan)) && incident;
    }, 90_000);
    limitations.push(...diagnosis.limitations);
  }
}, 150_000);
afterAll(async () => {
  await demo.stop();
  rmSync(folder, { recursive: true });
});

it('finds English prose where there is some', async () => {
  expect(findEnglishProse(await dod('show 1 --language en'))).toEqual(expect.arrayContaining(['Cause', 'History']));
  expect(findEnglishProse(await dod('oncall', { ...env, DOD_LANGUAGE: 'en' }))).not.toEqual([]);
});

it('starts the demo in Chinese', () => {
  expect(demo.output.stdout).toContain('当前是演示');
  expect(findEnglishProse(demo.output.stdout)).toEqual([]);
});

it.each(
  [
    ['incidents', 'show 1', 'show 2', 'show 3', 'show 4', 'show 5', 'show 6', 'show 7', 'show 8', 'observations 1'],
    ['ack 4', 'snooze 5', 'escalate 6', 'reject 2', 'approve 3', 'feedback 4 helpful', 'resolve 4', 'similar 4'],
    ['silence 5', 'silence list', 'oncall', 'oncall shifts', 'pause', 'pause lift', 'commands', 'dead-letters'],
    ['patterns 1', 'noisy', 'accuracy', 'drafts', 'tuning', 'fall-backs', 'shadow', 'replay --autonomy medium'],
    ['token create ci', 'token list', 'kb', 'doctor', 'audit -- reboot', 'ask demo-media 出了什么问题'],
    [
      'run',
      'run pam-deploy --usage',
      'run pam-deploy --preview',
      'run pam-deploy --params params.json --strategy fake --yes',
      'runs --procedure pam-deploy',
    ],
    [
      'show 999',
      'show',
      'incidnets',
      'incidents --limit x',
      'token create ci --role boss',
      'snooze 1 soon',
      'run nothing',
      'resume --checkpoint absent',
      'up --port x',
    ],
  ].map((lines) => ({ lines })),
)(
  'prints no English prose: $lines',
  async ({ lines }) => {
    for (const line of lines) {
      const output = await dod(line);
      expect({ line, output }).toEqual({ line, output: expect.stringMatching(/\p{Script=Han}/u) });
      expect({ line, prose: findEnglishProse(output) }).toEqual({ line, prose: [] });
    }
  },
  180_000,
);

it("takes a remote server's language, and leaves --json in English", async () => {
  expect(await dod('show 999', server)).toMatch(/^错误：.*事件/);
  expect(await dod('oncall', server)).toContain('主值班');
  expect(await dod('show 999 --json')).toMatch(/^Error: /);
  expect(JSON.parse(await dod('show 1 --json')).plan.descriptions[0]).toMatch(/^[ -~]+$/);
});

it('keeps who was assigned in the timeline and in the post-mortem', async () => {
  await dod('assign 1 second@example.com');
  const postmortem = await (await fetchFromApi('/incidents/1/postmortem')).text();
  for (const output of [await dod('show 1'), postmortem]) expect(output).toContain('转交给了 second@example.com');
  expect(findEnglishProse(postmortem)).toEqual([]);
});

it('tells how a fix ended in Chinese', async () => {
  await dod('approve 1');
  await eventually(async () => (await (await fetchFromApi('/incidents/1')).json()).state === 'RESOLVED', 50_000);
  const postmortem = await (await fetchFromApi('/incidents/1/postmortem')).text();
  for (const output of [await dod('show 1'), postmortem]) expect(findEnglishProse(output)).toEqual([]);
});
