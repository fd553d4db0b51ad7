// Installs the shop on the lab, and lets a test change it, query its Prometheus and receive its alerts.
import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { eventually } from '@dod/servers/testing';
import { forwardFromPods, forwardToService, type Tunnel } from '../lab/tunnels.ts';
import { importShopImage, resolvePath } from './image.ts';

export { BUGGY_VERSIONS, GOOD_VERSIONS } from './releases.ts';

export const SHOP_CHART = resolvePath('shop/chart');
const TIMEOUT_MS = 300_000;
const imports = new Map<string, Promise<void>>();

export type Shop = ReturnType<typeof shopIn>;

/** The Helm release `shop` in a namespace of the lab. chart/values.yaml describes its values. */
export function shopIn(kubeconfig: string, namespace: string) {
  const tunnels: Tunnel[] = [];
  async function keep(opening: Promise<Tunnel>) {
    const tunnel = await opening;
    tunnels.push(tunnel);
    return tunnel.url;
  }
  async function run(program: string, args: string[], input?: string) {
    const running = promisify(execFile)(program, ['--kubeconfig', kubeconfig, '--namespace', namespace, ...args]);
    running.child.stdin!.on('error', () => {}).end(input);
    return (await running).stdout;
  }
  const kubectl = (...args: string[]) => run('kubectl', args);
  const helm = (...args: string[]) => run('helm', args);
  const release = (args: string[], values: object) =>
    run('helm', [...args, 'shop', SHOP_CHART, '--values', '-'], JSON.stringify(values));
  const sql = async (...statements: string[]) =>
    kubectl('exec', 'postgres-0', '-c', 'postgres', '--', 'psql', '-qAt', ...statements.flatMap((one) => ['-c', one]));
  const waitUntil = (what: string, look: () => Promise<boolean>) =>
    eventually(async () => {
      if (await look().catch(() => false)) return;
      // Each look starts kubectl, which is too costly to do at the usual pace.
      await sleep(2000);
      throw new Error(`Timed out waiting for ${what} in ${namespace}.`);
    }, TIMEOUT_MS);

  /** Waits until every workload has all its pods Ready and up to date, and no other. */
  const waitUntilRolledOut = () =>
    waitUntil('the rollout', async () =>
      JSON.parse(await kubectl('get', 'deployments,statefulsets', '-o', 'json')).items.every(
        ({ metadata, spec, status }: any) =>
          status.observedGeneration === metadata.generation &&
          [status.replicas, status.updatedReplicas, status.readyReplicas].every((count = 0) => count === spec.replicas),
      ),
    );

  /** Waits until the shop is rolled out and has taken three more orders. */
  async function waitUntilHealthy() {
    await waitUntilRolledOut();
    const countOrders = async () => Number(await sql('SELECT count(*) FROM orders'));
    const before = await countOrders();
    await waitUntil('new orders', async () => (await countOrders()) >= before + 3);
  }

  /** Waits until a query of the shop's Prometheus, which is at `url`, gives a series. */
  const waitForSeries = (url: string, query: string) =>
    waitUntil(query, async () => {
      const answer: any = await (await fetch(`${url}/api/v1/query?${new URLSearchParams({ query })}`)).json();
      return answer.data.result.length > 0;
    });

  return {
    namespace,
    kubectl,
    helm,
    /** Runs statements as the database's superuser. */
    sql,
    redis: (...command: string[]) => kubectl('exec', 'deployment/redis', '-c', 'redis', '--', 'redis-cli', ...command),
    waitUntilRolledOut,
    waitUntilHealthy,
    waitForSeries,
    async install(values: object = {}) {
      if (!imports.has(kubeconfig)) imports.set(kubeconfig, importShopImage(kubeconfig));
      await imports.get(kubeconfig);
      await release(['install', '--create-namespace'], values);
      await waitUntilHealthy();
    },
    /** Keeps the values given earlier, and does not wait for the rollout. */
    upgrade: (values: object) => release(['upgrade', '--reuse-values'], values),
    /** Returns an address at which this machine reaches the shop's Prometheus, Alertmanager or front page. */
    urlOf: (service: 'prometheus' | 'alertmanager' | 'web') => keep(forwardToService(kubeconfig, namespace, service)),
    /** Returns an address at which pods reach `url` on this machine, for `alertWebhook.url` or `otlpEndpoint`. */
    urlForPods: (url: string) => keep(forwardFromPods(kubeconfig, url)),
    async remove() {
      for (const tunnel of tunnels.splice(0)) tunnel.close();
      await kubectl('delete', 'namespace', namespace, '--wait=false', '--ignore-not-found');
    },
  };
}
