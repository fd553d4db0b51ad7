import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  API_NAMES_BY_KIND,
  createApiClusterSource,
  createKubeApiClient,
  type Kind,
  replayRecording,
} from '@dod/cluster';
import { afterAll, describe, expect, it } from '@jest/globals';
import { eventually, runDod } from '../harness/index.ts';
import { inNamespace, kubeconfig, TEST_IMAGE, waitFor, workload } from '../lab/cluster.ts';
import { realKubectl, startKubectlGateway } from '../stand-ins/kubectl-gateway.ts';

const PATIENCE_MS = 300_000;
const folder = mkdtempSync(join(tmpdir(), 'dod-sources-'));
afterAll(() => rmSync(folder, { recursive: true }));

const object = (apiVersion, kind, name, rest) => ({ apiVersion, kind, metadata: { name }, ...rest });
const claim = object('v1', 'PersistentVolumeClaim', 'data', {
  spec: { storageClassName: 'gone', accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
});

/** Ages are rounded, only `describe` sums a node's requests, and it gives a Job's conditions only in outline. */
const NOT_COMPARED = /\.(?:observation|createdAt|rolledOutAt|since|requested)$|^Job\.\d+\.conditions$/;
/** `describe` does not keep the line breaks of a command, nor the order of tolerations. */
const plain = (value) => JSON.stringify(typeof value === 'string' ? value.trim().replace(/\s+/g, ' ') : value);
const byKey = (list) => list.toSorted((one, other) => (one.key ?? '').localeCompare(other.key ?? ''));

/** Lists the fields in which kubectl's text output disagrees with the API. */
function disagreements(text, api, path) {
  if (text === undefined || NOT_COMPARED.test(path)) return [];
  if (typeof text !== 'object' || !text || !api || text instanceof Date) {
    return plain(text) === plain(api) ? [] : [`${path}: ${plain(text)} for ${plain(api)}`];
  }
  if (!Array.isArray(text))
    return Object.keys(text).flatMap((key) => disagreements(text[key], api[key], `${path}.${key}`));
  if (text.length !== api.length) return [`${path}: ${plain(text)} for ${plain(api)}`];
  return byKey(text).flatMap((item, index) => disagreements(item, byKey(api)[index], `${path}.${index}`));
}

describe('the sources of the cluster model', () => {
  it(
    'give the same findings, and recordings hold no secret',
    () =>
      inNamespace(async (namespace) => {
        const broken = {
          pull: { container: { image: TEST_IMAGE.replace(/:[^:/]+$/, ':no-such-tag') } },
          secret: { kind: 'StatefulSet' as const, container: { envFrom: [{ secretRef: { name: 'db' } }] } },
          start: { kind: 'DaemonSet' as const, container: { command: ['/bin/server'] } },
          huge: { container: { resources: { requests: { cpu: '900' } } } },
          stored: { pod: { volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }] } },
          crash: {
            script:
              'seq 1 400 | sed "s/$/ ......................................................................../"\necho "FATAL: cannot parse postgres://app:$DB_PASSWORD@db/orders"; exit 1',
            container: {
              args: ['--password', 'planted-in-args'],
              env: [{ name: 'DB_PASSWORD', value: 'planted-in-env' }],
            },
            metadata: { annotations: { note: 'planted-in-annotation' } },
          },
        };
        await namespace.apply(
          claim,
          workload('healthy'),
          ...Object.entries(broken).map(([name, options]) => workload(name, options)),
        );
        await namespace.rolledOut('deployment/healthy');
        await namespace.podWhere('crash', (status) => status.restartCount > 1);

        const gateway = await startKubectlGateway(realKubectl(kubeconfig, join(folder, 'cache')));
        const config = join(folder, 'dod.yaml');
        writeFileSync(config, JSON.stringify({ clusters: [{ name: 'far', gateway: gateway.address }] }));
        async function findings(args: string[], env = {}) {
          const report = JSON.parse(
            (await runDod(['diagnose', '-n', namespace.name, '--json', ...args], { env })).stdout,
          );
          expect(report.limitations).toEqual([]);
          return report.findings;
        }
        const gist = (all) => all.map(({ cause, resource }) => `${resource.kind}/${resource.name} ${cause}`).sort();
        const [ofApi, ofGateway] = [join(folder, 'api.json'), join(folder, 'gateway.json')];
        try {
          const direct = await waitFor('a finding for each broken workload', async () => {
            const all = await findings(['--record', ofApi], { KUBECONFIG: kubeconfig });
            return all.length === Object.keys(broken).length && all;
          });
          const relayed = await findings(['--config', config, '--record', ofGateway]);
          expect(gist(relayed)).toEqual(gist(direct));
          expect(await findings(['--from', ofApi])).toEqual(direct);
          expect(gist(await findings(['--from', ofGateway]))).toEqual(gist(direct));
          expect(JSON.stringify(relayed)).toContain('FATAL: cannot parse');
          for (const file of [ofApi, ofGateway]) expect(readFileSync(file, 'utf8')).not.toContain('planted');
          expect(gateway.refused()).toBe(0);
        } finally {
          await gateway.stop();
        }
      }),
    PATIENCE_MS,
  );

  it(
    'agree on every field that kubectl prints, for every kind',
    () =>
      inNamespace(async (namespace) => {
        const port = { port: 8080 };
        const rich = {
          script: 'echo one\nexec sleep 86400',
          container: {
            ports: [
              { name: 'http', containerPort: 8080 },
              { containerPort: 53, protocol: 'UDP' },
            ],
            env: [
              { name: 'LINES', value: 'a: 1\nb: 2' },
              { name: 'EMPTY', value: '' },
              { name: 'KEYED', valueFrom: { configMapKeyRef: { name: 'settings', key: 'mode' } } },
              { name: 'HIDDEN', valueFrom: { secretKeyRef: { name: 'db', key: 'url', optional: true } } },
              { name: 'POD', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } },
            ],
            envFrom: [{ configMapRef: { name: 'settings' }, prefix: 'X_' }],
            resources: { limits: { memory: '64Mi' }, requests: { cpu: '1m', memory: '8Mi' } },
            readinessProbe: { exec: { command: ['sh', '-c', 'true'] } },
            livenessProbe: { httpGet: { path: '/live?deep=1', port: 'http' }, initialDelaySeconds: 900 },
            volumeMounts: [{ name: 'settings', mountPath: '/etc/mode', subPath: 'mode', readOnly: true }],
          },
          pod: {
            initContainers: [
              {
                name: 'prepare',
                image: TEST_IMAGE,
                command: ['sh', '-c', 'printf "Status: done\\nbye" >/dev/termination-log'],
              },
              {
                name: 'proxy',
                image: TEST_IMAGE,
                command: ['sleep', '86400'],
                restartPolicy: 'Always',
                livenessProbe: { tcpSocket: port, initialDelaySeconds: 900 },
              },
            ],
            nodeSelector: { 'kubernetes.io/os': 'linux' },
            tolerations: [
              { key: 'team', operator: 'Equal', value: 'shop', effect: 'NoSchedule' },
              { key: 'spot', operator: 'Exists' },
            ],
            volumes: [
              { name: 'settings', configMap: { name: 'settings' } },
              { name: 'scratch', emptyDir: { sizeLimit: '1Mi' } },
            ],
          },
        };
        const job = {
          template: {
            spec: { restartPolicy: 'Never', containers: [{ name: 'app', image: TEST_IMAGE, command: ['true'] }] },
          },
        };
        const selector = { matchLabels: { app: 'cart' } };
        const backend = { service: { name: 'cart', port: { name: 'web' } } };
        await namespace.apply(
          claim,
          object('v1', 'ConfigMap', 'settings', { data: { mode: 'fast', 'z.yaml': 'Name: x\n\nEvents: none' } }),
          workload('cart', rich),
          workload('db', { kind: 'StatefulSet' }),
          workload('agent', { kind: 'DaemonSet' }),
          object('batch/v1', 'Job', 'once', { spec: job }),
          object('batch/v1', 'CronJob', 'nightly', {
            spec: { schedule: '0 0 1 1 *', suspend: true, jobTemplate: { spec: job } },
          }),
          object('v1', 'Service', 'cart', {
            spec: {
              selector: { app: 'cart' },
              ports: [
                { name: 'web', port: 80, targetPort: 'http' },
                { name: 'raw', port: 81 },
              ],
            },
          }),
          object('v1', 'Service', 'outside', { spec: { type: 'ExternalName', externalName: 'db.example.com' } }),
          object('networking.k8s.io/v1', 'Ingress', 'front', {
            spec: {
              ingressClassName: 'nginx',
              defaultBackend: backend,
              rules: [{ host: 'shop.example.com', http: { paths: [{ path: '/cart', pathType: 'Prefix', backend }] } }],
            },
          }),
          object('networking.k8s.io/v1', 'NetworkPolicy', 'fence', {
            spec: {
              podSelector: { matchExpressions: [{ key: 'tier', operator: 'In', values: ['a', 'b'] }] },
              policyTypes: ['Ingress', 'Egress'],
              ingress: [
                {
                  from: [{ podSelector: selector, namespaceSelector: {} }, { ipBlock: { cidr: '10.0.0.0/8' } }],
                  ports: [port],
                },
                {},
              ],
            },
          }),
          object('v1', 'ResourceQuota', 'share', { spec: { hard: { pods: '20', services: '5' } } }),
          object('policy/v1', 'PodDisruptionBudget', 'cart', { spec: { selector, minAvailable: 1 } }),
          object('autoscaling/v2', 'HorizontalPodAutoscaler', 'cart', {
            spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'cart' }, maxReplicas: 3 },
          }),
        );
        await Promise.all(['deployment/cart', 'statefulset/db', 'daemonset/agent'].map(namespace.rolledOut));
        await namespace.kubectl(['wait', 'job/once', '--for=condition=Complete']);

        const same = (text: string) => text;
        // The two reads are moments apart, and a controller may write in between.
        await eventually(async () => {
          const api = createApiClusterSource(createKubeApiClient({ kubeconfig }), same, new AbortController().signal);
          const kinds = (Object.keys(API_NAMES_BY_KIND) as Kind[]).filter(
            (kind) => kind !== 'Namespace' && !API_NAMES_BY_KIND[kind].addOn && !kind.endsWith('WebhookConfiguration'),
          );
          const kubectl = {};
          for (const kind of kinds) {
            for (const command of [
              `get ${API_NAMES_BY_KIND[kind].plural} -o wide --show-labels`,
              `describe ${API_NAMES_BY_KIND[kind].plural}`,
            ]) {
              kubectl[command] = await namespace.kubectl(command.split(' '));
            }
          }
          const { source } = replayRecording({ kubectl }, same, namespace.name, new Date());
          const found: string[] = [];
          for (const kind of kinds) {
            const [printed, served] = await Promise.all([source, api].map((one) => one.list(kind, namespace.name)));
            found.push(...disagreements(printed ?? null, served, kind));
          }
          expect(found).toEqual([]);
          expect(source.listUnreadableOutputs?.(undefined)).toEqual([]);
        }, 120_000);
      }),
    PATIENCE_MS,
  );
});
