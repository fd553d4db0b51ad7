// Builds a storm of alerts, sends it to dod-agent or to Alertmanager, and measures the rate.
import { computeFingerprint, getAlertKey } from '@dod/alerts';
import { encodePostRequest, sendRequests } from './load-generator.ts';
import { ownCpuMs, processTreeCpuMs } from './process-usage.ts';
import { type BenchServer, encodeWebhookRequest, pollUntil } from './server.ts';

export interface AlertStorm {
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
export function buildAlert(namespace: string, deployment: string, pod: number, severity = 'warning') {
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

function addFullLabels(alert: ReturnType<typeof buildAlert>) {
  const labels = {
    ...alert.labels,
    cluster: 'prod',
    endpoint: 'http',
    instance: '10.244.3.17:8080',
    prometheus: 'monitoring/kube-prometheus-stack-prometheus',
    service: 'kube-prometheus-stack-kube-state-metrics',
    uid: `${computeFingerprint(alert.labels)}-4c1d-9a7e-52d0b6f3e8a1`,
  };
  return {
    ...alert,
    labels,
    fingerprint: computeFingerprint(labels),
    annotations: { ...alert.annotations, runbook_url: 'https://runbooks.example.com/kubernetes/kubepodcrashlooping' },
    generatorURL: `${alert.generatorURL}?g0.expr=${encodeURIComponent(RULE)}&g0.tab=1`,
  };
}

function encodeRequests(
  { namespace, alerts, perPost, perIncident, isFull }: AlertStorm,
  request: (alerts: object[]) => Buffer,
) {
  function nth(index: number) {
    const alert = buildAlert(namespace, `app${Math.floor(index / perIncident)}`, index % perIncident);
    return isFull ? addFullLabels(alert) : alert;
  }
  return Array.from({ length: alerts / perPost }, (_, post) =>
    request(Array.from({ length: perPost }, (_, index) => nth(post * perPost + index))),
  );
}

export const encodeWebhooks = (storm: AlertStorm) =>
  encodeRequests(storm, (alerts) => encodeWebhookRequest(JSON.stringify({ version: '4', alerts })));

/** Alerts a second. Alertmanager has an alert once it has answered. */
export async function sendStormToAlertmanager(url: string, storm: AlertStorm): Promise<number> {
  const requests = encodeRequests(storm, (alerts) => encodePostRequest('/api/v2/alerts', JSON.stringify(alerts)));
  const started = performance.now();
  await sendRequests(url, requests, storm.connections);
  return (1000 * storm.alerts) / (performance.now() - started);
}

/**
 * Sends one more alert and waits for it, since alerts of one priority keep their order. Counting rows would slow
 * them.
 */
export async function waitUntilStored(target: BenchServer): Promise<void> {
  const fingerprint = `last-${Date.now()}`;
  await target.post(JSON.stringify({ alerts: [{ ...buildAlert('markers', 'marker', 0), fingerprint }] }));
  const key = getAlertKey({ source: 'alertmanager', cluster: '', fingerprint });
  await pollUntil(() => target.number(`select count(*) from alerts where key = '${key}'`), 25);
}

export function waitUntilDrained(target: BenchServer): Promise<void> {
  const owed = `select (exists (select from incidents where deadline is not null and pending is not null)
    or exists (select from notifications where not routed) or exists (select from deliveries where status = 'owed'))::int`;
  return pollUntil(async () => (await target.number(owed)) === 0, 200);
}

/**
 * The rate until every alert is correlated and in Postgres, the time from then until no notification is pending,
 * and the cost.
 */
export async function sendStormToDod(target: BenchServer, storm: AlertStorm) {
  const requests = encodeWebhooks(storm);
  const [started, cpu, ownCpu] = [Date.now(), processTreeCpuMs(target.pid), ownCpuMs(target.pid)];
  await sendRequests(target.url, requests, storm.connections);
  await waitUntilStored(target);
  const stored = Date.now();
  await waitUntilDrained(target);
  const figures = {
    rate: (1000 * storm.alerts) / (stored - started),
    drainMs: Date.now() - stored,
    cpuMs: processTreeCpuMs(target.pid) - cpu,
    nodeCpuMs: ownCpuMs(target.pid) - ownCpu,
  };
  const found = await target.number(`select count(*) from alerts
    where fired_seen >= ${started} and incident_id is not null and labels ->> 'namespace' = '${storm.namespace}'`);
  if (found !== storm.alerts) throw new Error(`Only ${found} of ${storm.alerts} alerts are stored.`);
  return figures;
}
