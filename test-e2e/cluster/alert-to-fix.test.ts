// From a real Alertmanager, through the built `dod up`, to a verified change on a real cluster.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { parse } from 'yaml';
import { startDod } from '../harness/index.ts';
import { createApiClient } from '../harness/system.ts';
import { startAlertmanager } from '../lab/alertmanager.ts';
import { HEALTHY_SCRIPT, inNamespace, kubeconfig, type Namespace, waitFor, workload } from '../lab/cluster.ts';
import { startOutOfMemoryWorkload } from '../lab/out-of-memory.ts';

const TEST_TIMEOUT_MS = 280_000;
const ADMIN_TOKEN = 'cluster-test-admin-token-0123456789';
const folder = mkdtempSync(join(tmpdir(), 'dod-alert-to-fix-'));
let dod: Awaited<ReturnType<typeof startDod>>;
let alertmanager: Awaited<ReturnType<typeof startAlertmanager>>;

beforeAll(async () => {
  const config = join(folder, 'dod.yaml');
  writeFileSync(config, 'verification: {stable_for: 8s}');
  const env = { KUBECONFIG: kubeconfig, DOD_ADMIN_TOKEN: ADMIN_TOKEN };
  dod = await startDod(['up', '--data-dir', join(folder, 'data'), '--config', config], { env });
  const { route, receivers } = parse(/^route:.*?\n\n/ms.exec(dod.output.stdout)![0]);
  // A resolve is held back for the group interval.
  for (const one of [route, ...(route.routes ?? [])]) one.group_interval = '2s';
  alertmanager = await startAlertmanager({
    route: { receiver: 'pager', ...route },
    receivers: [{ name: 'pager' }, ...receivers],
  });
}, TEST_TIMEOUT_MS);
afterAll(async () => {
  await Promise.all([alertmanager?.stop(), dod?.stop()]);
  rmSync(folder, { recursive: true });
});

const api = (method: string, path: string, body?: object, token = ADMIN_TOKEN) =>
  createApiClient(dod.url)(method, `/api/v1${path}`, body, token);
const approve = ({ id, plan }, token?: string) => api('POST', `/incidents/${id}/approve`, { planId: plan.id }, token);

async function incidentsIn({ name }: Namespace) {
  return (await api('GET', '/incidents')).body.items.filter(({ namespace }) => namespace === name);
}

function waitForIncident(namespace: Namespace, what: string, test: (incident: any) => unknown) {
  return waitFor(what, async () => {
    const [listed] = await incidentsIn(namespace);
    const incident = listed && (await api('GET', `/incidents/${listed.id}`)).body;
    return incident && test(incident) && incident;
  });
}

/** Fires what kube-prometheus would for a Deployment's crashing pod, and waits for the plan. */
async function alertOn(namespace: Namespace, deployment: string, { metadata: { name: pod } }) {
  const scraped = { namespace: namespace.name, severity: 'warning', job: 'kube-state-metrics' };
  await alertmanager.fire(
    { ...scraped, alertname: 'KubePodCrashLooping', pod, container: 'app', reason: 'CrashLoopBackOff' },
    { ...scraped, alertname: 'KubePodNotReady', pod },
    { ...scraped, alertname: 'KubeDeploymentReplicasMismatch', deployment, pod: 'kube-state-metrics-6d7b4c9f8-x2x7k' },
  );
  const incident = await waitForIncident(namespace, 'a plan', ({ plan, alerts }) => plan && alerts.length === 3);
  const ms = Date.parse(incident.plan.createdAt) - Date.parse(incident.createdAt);
  process.stderr.write(`${deployment}: the plan came ${ms} ms after the incident opened\n`);
  return incident;
}

const ended = (namespace: Namespace) =>
  waitForIncident(namespace, 'the end of the run', ({ plan }) => plan.run?.endedAt);

async function clearAlertsAfterFix(namespace: Namespace) {
  const { alerts } = await waitForIncident(namespace, 'the fix to be applied', ({ clearBy }) => clearBy);
  await alertmanager.resolve(...alerts.map(({ labels }) => labels));
  return ended(namespace);
}

const containerOf = async (namespace: Namespace, name: string) =>
  (await namespace.get('deployment', name)).spec.template.spec.containers[0];

it.concurrent(
  'rolls back a revision that crashes, once an admin approves',
  () =>
    inNamespace(async (namespace) => {
      const line = 'panic: assignment to entry in nil map';
      const container = {
        readinessProbe: { exec: { command: ['pidof', 'sleep'] }, periodSeconds: 2, timeoutSeconds: 10 },
      };
      await namespace.apply(workload('cart', { container }));
      await namespace.rolledOut('deployment/cart');
      await namespace.apply(workload('cart', { container, script: `echo starting; echo '${line}' >&2; exit 2` }));
      const pod = await namespace.podWhere('cart', ({ restartCount, state }) => restartCount > 1 && !state.running);

      const incident = await alertOn(namespace, 'cart', pod);
      const target = { kind: 'Deployment', namespace: namespace.name, name: 'cart' };
      expect(await incidentsIn(namespace)).toHaveLength(1);
      expect(incident).toMatchObject({
        state: 'WAITING_CONFIRM',
        plan: { actions: [{ type: 'rollback', target, toRevision: 1 }] },
      });
      expect(incident.diagnosis.findings[0]).toMatchObject({
        cause: 'app-error',
        evidence: expect.arrayContaining([expect.objectContaining({ quote: expect.stringContaining(line) })]),
      });

      const operator = await api('POST', '/tokens', { name: 'oncall@example.com', role: 'operator' });
      expect((await approve(incident, operator.body.token)).status).toBe(403);
      expect((await namespace.get('deployment', 'cart')).metadata.generation).toBe(2);
      expect((await approve(incident)).status).toBe(200);

      const { state, resolution, history, plan } = await clearAlertsAfterFix(namespace);
      expect({ state, resolution, run: plan.run }).toMatchObject({ state: 'RESOLVED', resolution: 'verified' });
      expect(history.filter(({ from, to }) => from !== to).map(({ to }) => to)).toEqual([
        'NEW',
        'ANALYZING',
        'WAITING_CONFIRM',
        'AUTO_RESOLVING',
        'RESOLVED',
      ]);
      expect((await containerOf(namespace, 'cart')).command).toContain(HEALTHY_SCRIPT);
      expect((await approve(incident)).status).toBe(409);
    }),
  TEST_TIMEOUT_MS,
);

it.concurrent(
  'fixes an OOM kill with a higher limit',
  () =>
    inNamespace(async (namespace) => {
      const incident = await alertOn(namespace, 'search', await startOutOfMemoryWorkload(namespace, 'search', 40));
      expect(incident.diagnosis.findings[0].cause).toBe('oom-killed');
      const [action] = incident.plan.actions;
      expect(action).toMatchObject({ type: 'set_resources', container: 'app' });
      expect((await containerOf(namespace, 'search')).resources.limits.memory).toBe('32Mi');

      expect((await approve(incident)).status).toBe(200);
      expect(await clearAlertsAfterFix(namespace)).toMatchObject({ state: 'RESOLVED', resolution: 'verified' });
      expect((await containerOf(namespace, 'search')).resources.limits.memory).toBe(action.limits.memory);
    }),
  TEST_TIMEOUT_MS,
);

it.concurrent(
  'escalates a fix that does not help, and offers its undo',
  () =>
    inNamespace(async (namespace) => {
      const incident = await alertOn(namespace, 'leak', await startOutOfMemoryWorkload(namespace, 'leak', 1000));
      expect((await approve(incident)).status).toBe(200);

      const failed = await waitForIncident(
        namespace,
        'the undo',
        ({ plan, state }) => plan.kind === 'undo' || state === 'RESOLVED',
      );
      expect(failed).toMatchObject({
        state: 'DOD_NOTIFIED',
        plan: { status: 'proposed', actions: [{ type: 'set_resources', limits: { memory: '32Mi' } }] },
      });
      expect(failed.history).toContainEqual(
        expect.objectContaining({ event: 'run_failed', reason: expect.stringContaining('did not help') }),
      );
      expect(failed.notifications).toContainEqual(expect.objectContaining({ kind: 'page', event: 'run_failed' }));
      expect((await containerOf(namespace, 'leak')).resources.limits.memory).not.toBe('32Mi');

      expect((await approve(failed)).status).toBe(200);
      expect(await ended(namespace)).toMatchObject({ state: 'DOD_NOTIFIED', plan: { run: { status: 'undone' } } });
      expect((await containerOf(namespace, 'leak')).resources.limits.memory).toBe('32Mi');
    }),
  TEST_TIMEOUT_MS,
);
