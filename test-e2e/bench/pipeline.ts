// How fast alerts cross the pipeline. An alert counts once it is correlated and in Postgres.
import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { startKubernetes } from '../stand-ins/kubernetes.ts';
import { startWebhookReceiver } from '../stand-ins/webhook-receiver.ts';
import { startTarget, until } from './target.ts';

type Target = Awaited<ReturnType<typeof startTarget>>;

const startsAt = new Date().toISOString();
const report = (what: string, figure: string) => console.log(`${what.padEnd(58)} ${figure}`);

/** As kube-prometheus sends it. */
function alertAbout(namespace: string, deployment: string, pod: number, severity = 'warning') {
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

function bodies(namespace: string, alerts: number, perPost: number, perIncident: number) {
  const nth = (index: number) => alertAbout(namespace, `app${Math.floor(index / perIncident)}`, index % perIncident);
  return Array.from({ length: alerts / perPost }, (_, post) =>
    JSON.stringify({
      version: '4',
      alerts: Array.from({ length: perPost }, (_, index) => nth(post * perPost + index)),
    }),
  );
}

async function storm(target: Target, what: string, posts: string[], alerts: number, connections: number) {
  const started = Date.now();
  await target.postAll(posts, connections);
  await until(
    async () => (await target.number(`select count(*) from alerts where fired_seen >= ${started}`)) >= alerts,
    100,
  );
  const stored = Date.now();
  const owed = `select (select count(*) from incidents where pending is not null) + (select count(*) from notifications where not routed)
    + (select count(*) from deliveries where status = 'owed')`;
  await until(async () => (await target.number(owed)) === 0, 200);
  const rate = Math.round(alerts / ((stored - started) / 1000)).toLocaleString('en');
  report(what, `${rate} alerts/s; every queue empty ${((Date.now() - stored) / 1000).toFixed(1)} s later`);
}

function spread(times: number[]) {
  const sorted = times.toSorted((one, other) => one - other);
  const at = (share: number) => Math.round(sorted[Math.ceil(share * sorted.length) - 1]!);
  return `${at(0.5)} ms median, ${at(0.99)} ms p99`;
}

const receiver = await startWebhookReceiver();
const config = { webhooks: [receiver.webhook] };

async function storms() {
  const target = await startTarget(config);
  try {
    await storm(target, 'Warm-up', bodies('warm', 10_000, 100, 100), 10_000, 8);
    const posts = bodies('batched', 100_000, 100, 100);
    await storm(target, '100,000 new alerts, 100 a POST, 100 an incident', posts, 100_000, 8);
    await storm(target, 'The same again, as repeats', posts, 100_000, 8);
    await storm(target, '20,000 new alerts, one a POST, 32 connections', bodies('single', 20_000, 1, 100), 20_000, 32);
    await storm(target, '5,000 new alerts, 100 a POST, one an incident', bodies('apart', 5000, 100, 1), 5000, 8);
  } finally {
    await target.stop();
  }
}

async function latencies() {
  const cluster = await startKubernetes();
  const target = await startTarget(config, { KUBECONFIG: cluster.kubeconfig });
  const [toPage, toPlan]: [number[], number[]] = [[], []];
  try {
    for (let index = 0; index < 100; index++) {
      const namespace = `idle${index}`;
      cluster.badRollout({ namespace, name: 'cart' });
      const started = performance.now();
      const planned = new Promise<void>((resolve) =>
        receiver.answerWith((message) => {
          if (message.kind === 'page') toPage.push(performance.now() - started);
          if (message.plan) resolve(void toPlan.push(performance.now() - started));
          return 204;
        }),
      );
      await target.post(JSON.stringify({ alerts: [alertAbout(namespace, 'cart', 0, 'critical')] }));
      await Promise.race([
        planned,
        sleep(30_000, undefined, { ref: false }).then(() => Promise.reject(new Error('No plan came.'))),
      ]);
      cluster.remove('Deployment', namespace, 'cart');
      await sleep(100);
    }
    report('Webhook to page, idle', spread(toPage));
    report('Webhook to the card with the plan, idle, API stand-in', spread(toPlan));
  } finally {
    await Promise.all([target.stop(), cluster.stop()]);
  }
}

console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}`);
const [only] = process.argv.slice(2);
try {
  if (only !== 'latency') await storms();
  if (only !== 'storm') await latencies();
} finally {
  await receiver.stop();
}
