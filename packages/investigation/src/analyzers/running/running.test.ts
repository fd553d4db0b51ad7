import { describe, expect, it } from '@jest/globals';
import {
  ago,
  crashing,
  createSource,
  deployment,
  event,
  exit,
  firstFinding,
  listFindings,
  object,
  runInvestigation,
  running,
  waiting,
} from '../../testing/builders.ts';

const selector = [{ key: 'app', operator: 'In', values: ['cart'] }];
const template = { labels: { app: 'cart' }, containers: [] };
const cart = (desired, name = 'cart') => object('Deployment', name, { desired, ready: desired, template });
const target = { kind: 'Deployment', namespace: 'shop', name: 'cart' };

describe('port conflicts', () => {
  const listener = (name, protocol = 'TCP') => ({ name, role: 'main', ports: [{ port: 8080, protocol }] });
  const pair = (status, other = listener('proxy')) =>
    deployment([{ pods: [status], pod: { spec: { containers: [listener('api'), other] } } }]);

  it('reads the log', async () => {
    const log = 'listen tcp :9000: bind: address already in use';
    expect(await firstFinding(deployment([{ pods: [crashing()] }]), { log })).toMatchObject({
      cause: 'port-conflict',
      rootCause: expect.stringContaining('port 9000'),
    });
  });

  it.each([listener('proxy'), { name: 'proxy', role: 'sidecar', command: 'nc -lk -p 8080' }])(
    'needs no log when another container claims the port (%#)',
    async (other) => {
      expect((await firstFinding(pair(crashing(), other))).rootCause).toMatch(/port 8080.*container proxy/);
    },
  );

  it('is not another protocol, a client of the port, another crash, or a pod that works', async () => {
    const client = { name: 'proxy', role: 'main', command: 'watch http://localhost:8080' };
    expect((await firstFinding(pair(crashing(), listener('proxy', 'UDP')))).cause).toBe('app-error');
    expect((await firstFinding(pair(crashing(), client))).cause).toBe('app-error');
    expect((await firstFinding(pair(crashing()), { log: 'panic: nil map' })).cause).toBe('app-error');
    expect(await listFindings(pair(running()))).toEqual([]);
  });
});

describe('memory', () => {
  it('reads an exhausted heap, but not one that was survived', async () => {
    const objects = deployment([{ container: { command: 'java -Xmx64m' }, pods: [crashing()] }]);
    const log = 'Exception in thread "main" java.lang.OutOfMemoryError: Java heap space\n\tat a.B(B.java:1)';
    expect(await firstFinding(objects, { log })).toMatchObject({
      cause: 'oom-killed',
      rootCause: expect.stringContaining('-Xmx64m'),
    });
    expect((await firstFinding(objects, { log: `${log}\nINFO served\nFATAL no licence` })).cause).toBe('app-error');
  });

  it('blames a limit too low for the sandbox', async () => {
    const starting = (memory) =>
      deployment([
        { age: 0.5, container: { limits: { memory } }, pods: [waiting('ContainerCreating')], pod: { node: 'a' } },
      ]);
    const events = [
      event('cart-1-0', 'FailedCreatePodSandBox', 'container init was OOM-killed (memory limit too low?)'),
    ];
    const found = { cause: 'oom-killed', fix: [{ limits: { memory: '64Mi' } }] };
    expect(await firstFinding(starting('4Mi'), { events })).toMatchObject(found);
    expect(await firstFinding(starting('4Mi'))).toMatchObject(found);
    expect(await listFindings(starting('64Mi'))).toEqual([]);
  });
});

describe('a workload at zero', () => {
  const service = object('Service', 'cart', { selector });

  it('is a fault while a Service routes to it', async () => {
    expect(await firstFinding([cart(0), service])).toMatchObject({
      cause: 'scaled-to-zero',
      fix: [{ type: 'scale', target, replicas: 1 }],
    });
  });

  it('is a fault when it is asked about', async () => {
    const { report } = await runInvestigation(createSource([cart(0)]), { scope: { namespace: 'shop', target } });
    expect(report.findings).toMatchObject([{ cause: 'scaled-to-zero' }]);
  });

  it.each([
    ['nothing needs it', []],
    ['another serves in its place', [service, cart(1, 'cart-green')]],
    ['an autoscaler parked it', [service, object('HorizontalPodAutoscaler', 'cart', { target, minReplicas: 0 })]],
  ])('is no fault when %s', async (_, others) => {
    expect(await listFindings([cart(0), ...others])).toEqual([]);
  });
});

describe('evictions', () => {
  const evicted = (age, message) => {
    const objects = deployment([{ age: age + 1, pods: [running()] }]);
    const fields = { owner: objects[2].owner, phase: 'Failed', reason: 'Evicted', message, createdAt: ago(age + 1) };
    return [...objects, object('Pod', 'cart-gone', { ...fields, conditions: [{ type: 'Ready', since: ago(age) }] })];
  };
  const full = 'Usage of EmptyDir volume "cache" exceeds the limit "1Mi". ';

  it('names the limit that will evict the replacement too', async () => {
    expect(await firstFinding(evicted(1, full))).toMatchObject({
      cause: 'evicted',
      rootCause: expect.stringContaining('"cache" exceeds the limit "1Mi"'),
    });
  });

  it('ignores old evicted pods, and a move away from a crowded node', async () => {
    expect(await listFindings(evicted(10, full))).toEqual([]);
    expect(await listFindings(evicted(1, 'The node was low on resource: memory.'))).toEqual([]);
  });
});

describe('Jobs', () => {
  const job = (reason, fields) =>
    object('Job', 'load', { conditions: [{ type: 'Failed', status: 'True', reason }], ...fields });
  const pod = (ended) =>
    object('Pod', 'load-a', {
      owner: { kind: 'Job', namespace: 'shop', name: 'load' },
      phase: 'Failed',
      statuses: [{ name: 'api', restarts: 0, state: { is: 'terminated', exit: ended } }],
    });

  it('names the back-off limit and the fatal line', async () => {
    const finding = await firstFinding([job('BackoffLimitExceeded', { backoffLimit: 2 }), pod(exit(3))], {
      log: 'FATAL bad row',
    });
    expect(finding).toMatchObject({
      cause: 'job-failed',
      rootCause: expect.stringMatching(/backoffLimit 2.*code 3.*bad row/),
    });
  });

  it('names the deadline', async () => {
    const finding = await firstFinding([job('DeadlineExceeded', { deadlineSeconds: 30 })]);
    expect(finding.rootCause).toContain('activeDeadlineSeconds of 30');
  });

  it('gives way to a more specific cause', async () => {
    expect((await firstFinding([job('BackoffLimitExceeded', {}), pod(exit(137, 'OOMKilled'))])).cause).toBe(
      'oom-killed',
    );
  });
});

it.each([
  ['autoscaler-blocked', 'AbleToScale', 'False', 'FailedGetScale', ''],
  ['autoscaler-blocked', 'ScalingActive', 'False', 'FailedGetResourceMetric', 'missing request for cpu'],
  ['autoscaler-blocked', 'ScalingLimited', 'True', 'TooManyReplicas', ''],
  [undefined, 'ScalingLimited', 'True', 'TooFewReplicas', ''],
  [undefined, 'ScalingActive', 'False', 'FailedGetResourceMetric', 'no metrics returned from resource metrics API'],
])('finds %s in an autoscaler with %s %s %s', async (cause, type, status, reason, message) => {
  const conditions = [{ type, status, reason, message, since: ago(1) }];
  const autoscaler = object('HorizontalPodAutoscaler', 'cart', { target, minReplicas: 1, maxReplicas: 3, conditions });
  expect((await firstFinding([cart(3), autoscaler]))?.cause).toBe(cause);
});

it.each([
  ['disruption-blocked', { maxUnavailable: '0' }],
  ['disruption-blocked', { minAvailable: '3' }],
  ['disruption-blocked', { minAvailable: '70%' }],
  [undefined, { minAvailable: '2' }],
  [undefined, { maxUnavailable: '10%' }],
])('finds %s in a budget of %j for three pods', async (cause, fields) => {
  const budget = object('PodDisruptionBudget', 'cart', { selector, disruptionsAllowed: 0, ...fields });
  expect((await firstFinding([cart(3), budget]))?.cause).toBe(cause);
});
