import { expect, it } from '@jest/globals';
import {
  ago,
  crashing,
  createSource,
  deployment,
  NOW,
  object,
  runInvestigation,
  running,
} from '../../testing/builders.ts';
import { app } from '../../testing/systems.ts';

const OK = 'GET /cart 200 3 ms';
const FAILED = "ERROR TypeError: Cannot read properties of undefined (reading 'price')\nPOST /checkout 500 4 ms";
const repeat = (text: string, times = 20) => Array(times).fill(text).join('\n');

/** Each pod's log is spread evenly over the last minutes. */
async function diagnose(objects, logOf: (pod: string) => string, minutes = 4, request = {}) {
  async function log({ pod }) {
    const lines = logOf(pod.name).split('\n');
    const times = lines.map((_, at) => Number(ago(minutes * (1 - (at + 1) / lines.length))));
    return { lines, times, observation: { source: `logs/${pod.name}`, text: () => lines.join('\n') } };
  }
  return (await runInvestigation({ ...createSource(objects), log }, request)).report;
}

const released = (age: number) =>
  deployment([
    {},
    { age, container: { image: 'cart:2' }, pods: [running({ state: { is: 'running', since: ago(age) } })] },
  ]);

it('offers the rollback for an error that began with a release, though every pod is Ready', async () => {
  const { findings, context } = await diagnose(released(4), () => repeat(`${OK}\n${FAILED}`));
  expect(findings).toMatchObject([
    { cause: 'app-error', fix: [{ type: 'rollback', toRevision: 1 }], fixConfidence: 0.85 },
  ]);
  expect(findings[0].rootCause).toMatch(
    /'price'.* 5 times a minute since 02:56 UTC.*500 to 5\d% .*began with revision 2/,
  );
  expect(context.changes).toMatchObject([{ kind: 'rollout', at: ago(4).toISOString(), involved: true }]);
});

it('does not blame a release that worked long before the error', async () => {
  const { findings } = await diagnose(released(50), () => `${repeat(OK, 60)}\n${repeat(FAILED)}`);
  expect(findings).toMatchObject([{ cause: 'app-error', fix: [] }]);
});

it.each([
  ['was there before', `${OK}\n${FAILED}`, []],
  ['was not', OK, [{ type: 'rollback' }]],
])('asks the log store, and learns that the error %s', async (_, earlier, fix) => {
  async function logStore({ phrase, end }) {
    const lines = repeat(phrase ? FAILED.split('\n')[0] : earlier, 50).split('\n');
    return { lines, times: lines.map((_line, at) => Number(end) - (lines.length - at) * 60_000), isCut: false };
  }
  const { findings } = await diagnose(released(50), () => repeat(`${OK}\n${FAILED}`), 4, { logStore });
  expect(findings[0].fix).toMatchObject(fix);
});

it('names the one pod that has the error', async () => {
  const pods = deployment([{ pods: [running(), running(), running()] }]);
  const { findings } = await diagnose(pods, (pod) => repeat(pod === 'cart-1-2' ? FAILED : OK));
  expect(findings[0].rootCause).toMatch(/^Only pod cart-1-2, of 3 compared/);
});

it('shows the top errors, and what was read, when they are no fault', async () => {
  const report = await diagnose(deployment([{ pods: [running()] }]), () => repeat(`${OK}\nERROR card declined`));
  expect(report.findings).toEqual([]);
  expect(report.context.logs).toMatchObject({
    read: 'Read the last 40 log lines of 1 of 1 Ready pod.',
    errors: [{ count: 20, message: 'card declined' }],
  });
});

it.each([
  ['helm', [{ type: 'helm_rollback', release: 'shop' }], 'helm rollback shop -n shop'],
  ['kubectl-edit', [], 'kubectl edit configmap/settings -n shop'],
])('never rolls back only the template when %s wrote a ConfigMap with the rollout', async (by, fix, command) => {
  const envFrom = [{ kind: 'ConfigMap', name: 'settings' }];
  const revisions = [
    { container: { envFrom }, pods: [running()] },
    { age: 5, container: { envFrom, image: 'cart:2' }, pods: [crashing()] },
  ];
  const objects = [
    ...deployment(revisions, { release: { tool: 'helm', name: 'shop', namespace: 'shop' } }),
    object('ConfigMap', 'settings', { createdAt: ago(3000), written: { at: ago(5), by } }),
  ];
  const { findings, recommendations } = await diagnose(objects, () => 'FATAL bad value for MODE');
  expect(findings).toMatchObject([{ fix, rootCause: expect.stringContaining('configuration (ConfigMap settings)') }]);
  expect(recommendations[0].command).toBe(command);
});

it('dates a rollback when it happened, though the old pod never stopped', async () => {
  const returned = {
    number: 3,
    formerly: [1],
    rolledOutAt: undefined,
    createdAt: ago(3000),
    writtenAt: NOW,
    pods: [running()],
  };
  const { context } = await diagnose(deployment([returned, { age: 30, container: { image: 'cart:2' } }]), () => OK);
  expect(context.changes).toMatchObject([
    { kind: 'rollback', at: NOW.toISOString(), summary: expect.stringContaining('back to revision 1') },
    { kind: 'rollout', summary: expect.stringContaining('cart:1 to cart:2') },
  ]);
});

it('blames a release whose pods have the error while the old ones do not, however short the logs', async () => {
  const objects = deployment([{ pods: [running()] }, { age: 50, container: { image: 'cart:2' }, pods: [running()] }]);
  const { findings } = await diagnose(objects, (pod) => repeat(pod.startsWith('cart-2') ? FAILED : OK));
  expect(findings).toMatchObject([{ fix: [{ type: 'rollback' }], fixConfidence: 0.85 }]);
});

it('offers no rollback of a paused Deployment', async () => {
  const objects = released(4).map((one) => (one.kind === 'Deployment' ? { ...one, paused: true } : one));
  expect((await diagnose(objects, () => repeat(FAILED))).findings).toMatchObject([{ cause: 'app-error', fix: [] }]);
});

it('offers no rollback for a disk that filled after a release', async () => {
  const { findings } = await diagnose(released(4), () => repeat('ERROR write /data/wal: no space left on device'));
  expect(findings).toMatchObject([{ cause: 'volume-full', fix: [] }]);
});

it.each([
  ['HighErrorRate', true],
  ['HighCPU', false],
  ['HighMemory', false],
])('decides whether %s complains of a new error', async (alertname, isFault) => {
  const log = `${repeat(OK, 100)}\n${repeat(`${repeat(OK, 4)}\nERROR thumbnail failed`, 10)}`;
  const alerts = [{ labels: { alertname, service: 'cart' }, annotations: {} }];
  const { findings } = await diagnose(deployment([{ pods: [running()] }]), () => log, 4, { alerts });
  expect(findings.some(({ cause }) => cause === 'app-error')).toBe(isFault);
});

it("lists a proxy's 502s under the server whose panics never reach its access log", async () => {
  const objects = [app('proxy', { env: { UPSTREAM_URL: 'http://catalog:8080' } }), app('catalog')].flat();
  const panic = 'http: panic serving 10.1.2.3:41000: assignment to entry in nil map';
  const { findings } = await diagnose(objects, (pod) =>
    repeat(`${OK}\n${pod.startsWith('proxy') ? 'GET /items 502 3 ms' : panic}`),
  );
  expect(findings).toMatchObject([{ resource: { name: 'catalog' }, affects: [{ name: 'proxy' }] }]);
});
