// One storm, sent to dod-agent or to Alertmanager.
import { alertKey, fingerprintOf } from '@dod/alerts';
import { postRequest, send } from './load.ts';
import { type Target, until, webhookRequest } from './target.ts';
import { cpuMs, ownCpuMs } from './usage.ts';

export interface Storm {
  namespace: string;
  alerts: number;
  perPost: number;
  perIncident: number;
  connections: number;
  /** With all that a scrape and a rule add to each alert. */
  isFull?: boolean;
}

const startsAt = new Date().toISOString();

/** kube-prometheus's alert, with the labels that its rule needs. */
export function alertAbout(namespace: string, deployment: string, pod: number, severity = 'warning') {
  const name = `${deployment}-7d9f8b6c54-${pod.toString(36).padStart(5, '0')}`;
  return {
    status: 'firing',
    labels: {
      alertname: 'KubePodCrashLooping',
      container: 'app',
      job: 'kube-state-metrics',
      namespace,
      pod: name,
      reason: 'CrashLoopBackOff',
      severity,
    },
    annotations: {
      summary: 'Pod is crash looping.',
      description: `Pod ${namespace}/${name} (app) is in waiting state.`,
    },
    startsAt,
    endsAt: '0001-01-01T00:00:00Z',
    generatorURL: 'http://prometheus.example.com/graph',
  };
}

const RULE =
  'max_over_time(kube_pod_container_status_waiting_reason{reason="CrashLoopBackOff",job="kube-state-metrics"}[5m]) >= 1';

function inFull(alert: ReturnType<typeof alertAbout>) {
  const labels = {
    ...alert.labels,
    cluster: 'prod',
    endpoint: 'http',
    instance: '10.244.3.17:8080',
    prometheus: 'monitoring/kube-prometheus-stack-prometheus',
    service: 'kube-prometheus-stack-kube-state-metrics',
    uid: `${fingerprintOf(alert.labels)}-4c1d-9a7e-52d0b6f3e8a1`,
  };
  return {
    ...alert,
    labels,
    fingerprint: fingerprintOf(labels),
    annotations: { ...alert.annotations, runbook_url: 'https://runbooks.example.com/kubernetes/kubepodcrashlooping' },
    generatorURL: `${alert.generatorURL}?g0.expr=${encodeURIComponent(RULE)}&g0.tab=1`,
  };
}

function requestsOf({ namespace, alerts, perPost, perIncident, isFull }: Storm, request: (alerts: object[]) => Buffer) {
  function nth(index: number) {
    const alert = alertAbout(namespace, `app${Math.floor(index / perIncident)}`, index % perIncident);
    return isFull ? inFull(alert) : alert;
  }
  return Array.from({ length: alerts / perPost }, (_, post) =>
    request(Array.from({ length: perPost }, (_, index) => nth(post * perPost + index))),
  );
}

export const webhooksOf = (storm: Storm) =>
  requestsOf(storm, (alerts) => webhookRequest(JSON.stringify({ version: '4', alerts })));

/** Alerts a second. Alertmanager has an alert once it has answered. */
export async function stormAlertmanager(url: string, storm: Storm): Promise<number> {
  const requests = requestsOf(storm, (alerts) => postRequest('/api/v2/alerts', JSON.stringify(alerts)));
  const started = performance.now();
  await send(url, requests, storm.connections);
  return (1000 * storm.alerts) / (performance.now() - started);
}

/** A lane keeps its order, so one more alert is stored after all before it. Counting rows meanwhile would slow them. */
export async function untilStored(target: Target): Promise<void> {
  const fingerprint = `last-${Date.now()}`;
  await target.post(JSON.stringify({ alerts: [{ ...alertAbout('markers', 'marker', 0), fingerprint }] }));
  const key = alertKey({ source: 'alertmanager', cluster: '', fingerprint });
  await until(() => target.number(`select count(*) from alerts where key = '${key}'`), 25);
}

export function untilDrained(target: Target): Promise<void> {
  const owed = `select (exists (select from incidents where deadline is not null and pending is not null)
    or exists (select from notifications where not routed) or exists (select from deliveries where status = 'owed'))::int`;
  return until(async () => (await target.number(owed)) === 0, 200);
}

/** The rate until every alert is correlated and in Postgres, the time from then until nothing is owed, and the cost. */
export async function stormTarget(target: Target, storm: Storm) {
  const requests = webhooksOf(storm);
  const [started, cpu, ownCpu] = [Date.now(), cpuMs(target.pid), ownCpuMs(target.pid)];
  await send(target.url, requests, storm.connections);
  await untilStored(target);
  const stored = Date.now();
  await untilDrained(target);
  const figures = {
    rate: (1000 * storm.alerts) / (stored - started),
    drainMs: Date.now() - stored,
    cpuMs: cpuMs(target.pid) - cpu,
    nodeCpuMs: ownCpuMs(target.pid) - ownCpu,
  };
  const found = await target.number(`select count(*) from alerts
    where fired_seen >= ${started} and incident_id is not null and labels ->> 'namespace' = '${storm.namespace}'`);
  if (found !== storm.alerts) throw new Error(`Only ${found} of ${storm.alerts} alerts are stored.`);
  return figures;
}
