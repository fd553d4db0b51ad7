// What code and a model add to a run: its risks, the cause of a failure, the step to resume from, and a summary.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startModelServer } from '@dod/models/testing';
import { PAM_PARAMS } from '@dod/procedures/testing';
import { afterAll, expect, it } from '@jest/globals';
import { runDod, startSystem } from '../harness/index.ts';

const workdir = mkdtempSync(join(tmpdir(), 'dod-run-notes-'));
writeFileSync(join(workdir, 'params.json'), JSON.stringify(PAM_PARAMS));
writeFileSync(join(workdir, 'deploy.ps1'), '');
writeFileSync(
  join(workdir, 'deploy.sh'),
  '[ "$4" != create-version ] || { echo "HTTP 401 for $(grep CLIENT_SECRET "$2" | cut -d= -f2)" >&2; exit 1; }\n',
);
const model = await startModelServer(() => ({ json: { notes: ['A note\nof the model.'] } }));
const system = await startSystem({
  config: { procedures: { 'pam-deploy': { workdir } }, models: { light: model.entry() } },
  services: ['console', 'safety-audit', 'executor', 'conversation'],
});
afterAll(async () => {
  await system.stop();
  await model.stop();
  rmSync(workdir, { recursive: true });
});

const dod = (line: string) =>
  runDod(line.split(' '), { cwd: workdir, env: { DOD_URL: system.url, DOD_TOKEN: system.adminToken } });
const RUN = 'run pam-deploy --params params.json --airport-code PEK --version 3.1 --strategy script-only';
const NOTES = "The model's notes, unchecked:\n  - A note of the model.\n";

it('explains a failure, previews the resume, and shows the model no secret', async () => {
  const failed = await dod(`${RUN} --yes`);
  expect(failed).toMatchObject({ code: 1, stderr: expect.stringMatching(/script deploy\.sh.*PEK.*3\.1.*Risks:/s) });
  expect(failed.stdout).toMatch(/HTTP 401.*Likely cause: the credentials.*What to do next:.*Summary: /s);
  expect(failed.stdout.slice(-NOTES.length)).toBe(NOTES);

  const preview = await dod(`${RUN} --os-target windows --preview`);
  expect(preview.stdout).toMatch(/script deploy\.ps1.*A resume starts from create-version\./s);
  expect(preview.stdout).toContain(NOTES);

  expect(model.requests).toHaveLength(2);
  const seen = JSON.stringify(model.requests);
  expect(seen).toContain('HTTP 401');
  for (const hidden of [PAM_PARAMS.CLIENT_SECRET, PAM_PARAMS.CLIENT_ID]) expect(seen).not.toContain(hidden);
});

it('tells a rehearsal and a query from a deployment in the list, and asks no model for --json', async () => {
  const asked = model.requests.length;
  await dod('run pam-deploy --params params.json --intent query-node-ips --strategy fake --yes --json');
  expect(model.requests).toHaveLength(asked);
  expect((await dod('runs')).stdout).toMatch(/pam-deploy · query-node-ips +succeeded \(rehearsal\)/);
});
