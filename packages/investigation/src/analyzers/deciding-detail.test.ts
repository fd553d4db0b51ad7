import { describe, expect, it } from '@jest/globals';
import { truncateError } from '../messages/format.ts';
import { ago, crashing, deployment, event, firstFinding, listFindings, object, running } from '../testing/builders.ts';
import { eventOn, node, podSpec, unscheduledDeployment } from '../testing/placement.ts';
import { app, listCauses, repeated, runReport, selector } from '../testing/systems.ts';

const explain = async (objects) => (await runReport(objects)).findings[0]?.rootCause;

describe('a named targetPort, where the names of ports are not shown', () => {
  const db = app('db', {
    container: { ports: [{ port: 8080, protocol: 'TCP' }] },
    service: { ports: [{ port: 8080, target: 'sql', protocol: 'TCP' }] },
  });
  it.each([
    [['10.1.0.4'], []],
    [undefined, []],
    [[], ['service-port db']],
  ])('with the endpoints %j gives %j', async (ready, causes) => {
    expect(await listCauses([db, object('Endpoints', 'db', { ready })])).toEqual(causes);
  });
});

describe("the scheduler's message", () => {
  it('is quoted when its reason is not known, past a taint', async () => {
    const message = '1 node(s) had untolerated taint(s), 2 cannot allocate all claims.';
    expect(await firstFinding([node('a'), ...unscheduledDeployment(message)])).toMatchObject({
      cause: 'unschedulable',
      rootCause: expect.stringContaining('2 cannot allocate all claims'),
    });
  });

  it('gives every resource that is short', async () => {
    const spec = podSpec({}, { requests: { cpu: '6', 'example.com/gpu': '1' } });
    const message = '1 Insufficient cpu, 1 Insufficient example.com/gpu.';
    expect(await firstFinding([node('a'), ...unscheduledDeployment(message, spec)])).toMatchObject({
      cause: 'insufficient-resource',
      rootCause: expect.stringMatching(/1 of example.com\/gpu.*cpu \(6\)/),
    });
  });
});

it('names the redirect behind the error of a probe', async () => {
  const readiness = {
    protocol: 'http',
    port: '3000',
    target: '/up',
    delaySeconds: 0,
    timeoutSeconds: 1,
    periodSeconds: 3,
    failureThreshold: 3,
  };
  const objects = deployment([{ container: { probes: { readiness } }, pods: [running({ ready: false })] }]);
  const message =
    'Readiness probe failed: Get "https://10.1.0.4:3000/up": http: server gave HTTP response to HTTPS client';
  expect(await firstFinding(objects, { events: [event('cart-1-0', 'Unhealthy', message)] })).toMatchObject({
    cause: 'readiness-protocol',
    rootCause: expect.stringMatching(/redirects .* to HTTPS/),
  });
});

it('names the label that a policy admits', async () => {
  const ingress = [{ peers: [{ pods: selector({ app: 'frontend' }), namespaces: null, cidr: null }], ports: [] }];
  const policy = object('NetworkPolicy', 'in', { selector: selector({ app: 'cart' }), ingress, egress: null });
  expect(await explain([app('cart'), app('web', { env: { CART_URL: 'http://cart:8080' } }), policy])).toMatch(
    /app=frontend.*app=web/,
  );
});

it.each([
  ['INFO connecting to vault.example.com:8201\nFATAL connection refused', 'vault.example.com:8201'],
  ['FATAL invalid port "tcp://10.96.0.4:8080"', 'CART_PORT'],
])('adds what the crash "%s" leaves out', async (log, detail) => {
  expect(await explain([app('cart', { crashes: true, log })])).toContain(detail);
});

it('says when the heap alone exceeds the memory limit', async () => {
  const container = { command: 'java -Xmx1g -jar a.jar', limits: { memory: '512Mi' } };
  const finding = await firstFinding(deployment([{ container, pods: [crashing(137, 'OOMKilled')] }]));
  expect(finding.rootCause).toContain('-Xmx1g');
});

it('reads the last attempt of a container that is still starting again', async () => {
  const previous = { code: 1, startedAt: ago(2.2), finishedAt: ago(2) };
  const status = running({ ready: false, restarts: 1, previous, state: { is: 'running', since: ago(1.5) } });
  const logs = { log: 'starting', previousLog: 'FATAL: password authentication failed for user "cart"' };
  expect(await firstFinding(deployment([{ age: 3, pods: [status] }]), logs)).toMatchObject({
    cause: 'dependency-credentials',
  });
});

it('reads the log of a pod that only a table shows', async () => {
  const objects = deployment([{ pods: [{ ...crashing(), previous: undefined }], pod: { spec: undefined } }]);
  expect((await firstFinding(objects, { log: 'panic: nil map' })).rootCause).toContain('nil map');
});

it.each([0, 150, 300, 600])('keeps the reason that is %i characters into a long error', (at) => {
  const short = truncateError(`${'a '.repeat(at / 2)}permission denied${' b'.repeat((600 - at) / 2)}`, 200);
  expect(short).toContain('permission denied');
  expect(short.length).toBeLessThanOrEqual(200);
});

it('finds a selector that also matches pods of another kind', async () => {
  const service = { selector: [{ key: 'app', operator: 'In', values: ['cart', 'cache'] }] };
  expect(await explain([app('cart', { service }), app('cache', { port: 6379 })])).toContain(
    'also matches the pods of cache',
  );
  expect(await listCauses([app('cart', { service }), app('cache')])).toEqual([]);
});

it('finds a load balancer that cannot be made, until it has been', async () => {
  const objects = app('web', { service: { type: 'LoadBalancer' } });
  const failed = eventOn('Service', 'web', 'SyncLoadBalancerFailed', 'could not find any suitable subnets', 2);
  const made = { ...eventOn('Service', 'web', 'EnsuredLoadBalancer', 'Ensured load balancer', 1), warning: false };
  expect(await listFindings(objects, { events: [failed] })).toMatchObject([{ cause: 'load-balancer-failed' }]);
  expect(await listFindings(objects, { events: [failed, made] })).toEqual([]);
});

describe('kube-proxy, with no output from the node', () => {
  const web = (error) =>
    app('web', { env: { CART_URL: 'http://cart:8080' }, log: repeated(`ERROR GET http://cart:8080/: ${error}`) });

  it.each([
    ['no route to host', 'listening on :8080', true],
    ['timed out', 'listening on :8080', true],
    ['timed out', 'listening on :8080\nGET / started', false],
    ['connection refused', 'listening on :8080', false],
  ])('with "%s" from a server that logs "%s" is suspected: %s', async (error, log, isSuspected) => {
    expect((await listCauses([web(error), app('cart', { log })])).includes('kube-proxy-down a')).toBe(isSuspected);
  });

  it('is found by its pod in kube-system', async () => {
    const proxy = object('Pod', 'kube-proxy-x', {
      namespace: 'kube-system',
      node: 'a',
      labels: { 'k8s-app': 'kube-proxy' },
      statuses: [{ name: 'proxy', ...crashing() }],
    });
    const objects = [...web('connection refused'), ...app('cart'), proxy];
    expect(await listCauses(objects, { source: createNamespacedSource(objects) })).toEqual(['kube-proxy-down a']);
  });
});

const createNamespacedSource = (objects) => ({
  list: async (kind, namespace) => objects.filter((one) => one.kind === kind && one.namespace === namespace),
  events: async () => [],
  log: async ({ pod: { name, log } }) =>
    log && { lines: log.split('\n'), observation: { source: `logs/${name}`, text: () => log } },
});
