import { expect, it } from '@jest/globals';
import { createKubectlToolbox } from '../testing/toolbox.ts';

const healthy = Array.from(
  { length: 300 },
  (_, at) => `web-6c8b9d7f5-${10000 + at}   1/1     Running            0          2d`,
);
const json = (...items) => JSON.stringify({ kind: 'List', items });
const OUTPUTS = {
  'get pods -n shop': [
    'NAME                  READY   STATUS             RESTARTS   AGE',
    ...healthy,
    'zoo-5d9f7c6b4-x2v8k   0/1     CrashLoopBackOff   4          3m',
  ].join('\n'),
  'get events -n shop': `LAST SEEN   TYPE      REASON      OBJECT                    MESSAGE
2m          Warning   Unhealthy   pod/web-6c8b9d7f5-10001   Readiness probe failed: timeout
1m          Warning   Unhealthy   pod/web-6c8b9d7f5-10002   Readiness probe failed: timeout
10s         Normal    Pulled      pod/zoo-5d9f7c6b4-x2v8k   Container image is present
`,
  'logs zoo-5d9f7c6b4-x2v8k -n shop': [
    ...Array.from({ length: 250 }, (_, at) => `WARN slow request ${at}`),
    'FATAL cannot reach postgres://app:planted-in-log@db/orders',
    'INFO shutting down',
  ].join('\n'),
  'get deployments -n shop -o json': json({
    kind: 'Deployment',
    metadata: {
      name: 'zoo',
      namespace: 'shop',
      labels: {
        'app.kubernetes.io/managed-by': 'Helm',
        'app.kubernetes.io/instance': 'park',
        'helm.sh/chart': 'zoo-1.2.0',
      },
    },
    spec: { replicas: 1, template: { spec: { containers: [{ name: 'app', image: 'zoo:2' }] } } },
    status: { conditions: [{ type: 'Progressing', status: 'False', reason: 'ProgressDeadlineExceeded' }] },
  }),
  'get networkpolicies -n shop -o json': json({
    kind: 'NetworkPolicy',
    metadata: { name: 'closed', namespace: 'shop' },
    spec: { podSelector: {}, policyTypes: ['Ingress'] },
  }),
  'get nodes -o json': json({
    kind: 'Node',
    metadata: { name: 'worker-1' },
    spec: { taints: [{ key: 'node.kubernetes.io/disk-pressure', effect: 'NoSchedule' }] },
    status: {
      conditions: [
        { type: 'MemoryPressure', status: 'False' },
        { type: 'FrequentKubeletRestart', status: 'False' },
        { type: 'DiskPressure', status: 'True', message: 'kubelet has disk pressure' },
        { type: 'Ready', status: 'True' },
      ],
    },
  }),
};
const summary = async (name, args) => (await (await createKubectlToolbox(OUTPUTS)).call(name, args)).summary;

it('lists the one in trouble first, and says what it left out', async () => {
  expect(await summary('kubernetes_list', { kind: 'pods' })).toMatch(
    /^301 pods, 1 in trouble\nPod shop\/zoo-\S+ [^\n]*CrashLoopBackOff.*\(\d+ more lines in read_context_archive\)$/s,
  );
});

it('shows warnings first, and what replicas all say once', async () => {
  expect(await summary('kubernetes_events', {})).toMatch(/^.*10002 Warning Unhealthy: .*\n.* Normal Pulled: .*$/);
});

it('leads a log with the line that ended it', async () => {
  const text = await summary('kubernetes_logs', { pod: 'zoo-5d9f7c6b4-x2v8k' });
  expect(text).toMatch(/^252 lines.*\n\(x1\) FATAL cannot reach.*\n\(x250\) WARN slow request 249\n/);
  expect(text).not.toContain('planted');
});

it("keeps a node's bad conditions and taints, and a workload's image", async () => {
  const node = await summary('kubernetes_describe', { kind: 'Node', name: 'worker-1' });
  expect(node.match(/conditions\[\w+\]|NoSchedule/g)?.sort()).toEqual(['NoSchedule', 'conditions[DiskPressure]']);
  expect(await summary('kubernetes_describe', { kind: 'deploy', name: 'zoo' })).toMatch(
    /ProgressDeadlineExceeded.*zoo:2/s,
  );
});

it("spells out a NetworkPolicy's empty lists", async () => {
  expect(await summary('kubernetes_describe', { kind: 'netpol', name: 'closed' })).toBe(
    'NetworkPolicy shop/closed: owner=none selector=all ingress=denies-all egress=unrestricted',
  );
});

it('reads Helm releases from labels', async () => {
  expect(await summary('helm_releases', {})).toBe(
    'shop/park chart=zoo-1.2.0 workload=Deployment/zoo ready=0/1 trouble=ProgressDeadlineExceeded',
  );
});

it.each([
  ['kubernetes_list', { kind: 'Secrets' }, 'Secrets are never read'],
  ['kubernetes_describe', { kind: 'secret', name: 'db' }, 'Secrets are never read'],
  ['kubernetes_logs', { pod: '../secrets/db' }, 'not the name of a Kubernetes object'],
  ['kubernetes_list', { kind: 'Pod', namespace: '--all' }, 'not the name of a namespace'],
  ['kubernetes_logs', { pod: 'zoo' }, 'There is zoo-5d9f7c6b4-x2v8k'],
  ['kubernetes_list', { kind: 'Ingress' }, 'does not show ingresses'],
])('refuses %s %j', async (name, args, reason) => {
  expect(await summary(name, args)).toContain(reason);
});

it("lists and describes an operator's kind, without its free-form data", async () => {
  const certificate = (name: string, status: string) => ({
    apiVersion: 'cert-manager.io/v1',
    kind: 'Certificate',
    metadata: { name, namespace: 'shop' },
    spec: { secretName: name, values: { name: 'planted' } },
    status: { conditions: [{ type: 'Ready', status, message: 'The issuer is missing' }] },
  });
  const { call } = await createKubectlToolbox({
    'get certificates.cert-manager.io -n shop -o json': json(certificate('api', 'True'), certificate('web', 'False')),
  });
  const listed = await call('kubernetes_list', { kind: 'certificates' });
  expect(listed.summary).toMatch(/^2 certificates\n.*shop\/api.*Ready=True\n.*shop\/web.*Ready=False$/);
  const described = await call('kubernetes_describe', { kind: 'Certificate', name: 'web' });
  expect(described.summary).toContain('status.conditions[Ready]: status=False message=The issuer is missing');
  expect(described.raw).not.toContain('planted');
  expect(await call('kubernetes_list', { kind: 'Widget' })).toMatchObject({
    failed: true,
    raw: expect.stringContaining('Certificate'),
  });
});
