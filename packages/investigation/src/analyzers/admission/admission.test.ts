import { describe, expect, it } from '@jest/globals';
import { deployment, firstFinding, listFindings, object, running } from '../../testing/builders.ts';
import { eventOn, healthyDeployment, podSpec } from '../../testing/placement.ts';

const refused = (why, minutes?, kind = 'ReplicaSet', name = 'cart-1') =>
  eventOn(kind, name, 'FailedCreate', `Error creating: pods "cart-1-" is forbidden: ${why}`, minutes);
const NO_ACCOUNT = 'error looking up service account shop/cart: serviceaccount "cart" not found';
const exceeded = (key) => `exceeded quota: team, requested: ${key}=1, used: ${key}=2, limited: ${key}=2`;
const quota = (key, used = '2', hard = '2') =>
  object('ResourceQuota', 'team', { hard: { [key]: hard }, used: { [key]: used } });
const podless = (template = podSpec()) => deployment([{}], { template });
const ON_QUOTA = { resource: { kind: 'ResourceQuota', name: 'team' } };

describe('a service account', () => {
  const objects = podless(podSpec({ serviceAccount: 'cart' }));

  it.each([[[refused(NO_ACCOUNT)]], [[]]])('is reported missing with or without the event', async (events) => {
    expect(await firstFinding(objects, { events })).toMatchObject({
      cause: 'service-account-missing',
      resource: { name: 'cart' },
    });
  });

  it('is not blamed once it exists', async () => {
    const all = [...objects, object('ServiceAccount', 'cart'), quota('pods')];
    expect(await listFindings(all, { events: [refused(NO_ACCOUNT)] })).toMatchObject([{ cause: 'quota-pods' }]);
  });
});

describe('a quota', () => {
  it.each([
    ['quota-cpu', 'limits.cpu'],
    ['quota-memory', 'requests.memory'],
    ['quota-pods', 'count/pods'],
    ['quota-storage', 'requests.storage'],
    ['quota-exceeded', 'requests.example.com/gpu'],
  ])('gives %s for %s', async (cause, key) => {
    expect(await listFindings([...podless(), quota(key)], { events: [refused(exceeded(key))] })).toMatchObject([
      { cause, ...ON_QUOTA, affects: [{ name: 'cart' }], rootCause: expect.stringContaining(`${key} to 2`) },
    ]);
  });

  it("is found from its use, counting a pod's sidecars but not its init containers as well", async () => {
    const container = (role, memory) => ({ name: role, role, requests: { memory } });
    const objects = podless({
      containers: [container('init', '300Mi'), container('sidecar', '100Mi'), container('main', '300Mi')],
    });
    expect(await firstFinding([...objects, quota('memory', '700Mi', '1Gi')])).toMatchObject({ cause: 'quota-memory' });
    expect(await listFindings([...objects, quota('memory', '600Mi', '1Gi')])).toEqual([]);
  });

  it('is found behind a Job that has no pod to be unhealthy', async () => {
    const events = [refused(exceeded('pods'), 1, 'Job', 'report')];
    expect(await firstFinding([object('Job', 'report', { conditions: [] }), quota('pods')], { events })).toMatchObject({
      cause: 'quota-pods',
    });
  });

  it('is no fault when it is full and refuses nothing now', async () => {
    const events = [refused(exceeded('pods'))];
    expect(await listFindings([...deployment([{ pods: [running()] }]), quota('pods')], { events })).toEqual([]);
    expect(await firstFinding([...podless(), quota('pods', '2', '9')], { events })).not.toMatchObject(ON_QUOTA);
  });
});

describe('a full quota of Services', () => {
  const inNamespace = [
    ...healthyDeployment('web', { env: [{ name: 'STOCK_URL', value: 'http://stock:80' }] }),
    ...healthyDeployment('stock'),
  ];
  const service = object('Service', 'stock', { selector: [{ key: 'app', operator: 'In', values: ['stock'] }] });

  it('is the cause when a Service that a client calls is missing', async () => {
    expect(await listFindings([...inNamespace, quota('services')])).toMatchObject([
      {
        cause: 'quota-services',
        ...ON_QUOTA,
        rootCause: expect.stringContaining('Service stock, which Deployment web'),
      },
    ]);
  });

  it.each([
    ['the Service exists', [service, quota('services')]],
    ['there is room', [quota('services', '1')]],
    ['it only bans node ports', [quota('services.nodeports', '0', '0')]],
  ])('is not the cause when %s', async (_when, objects) => {
    expect(await listFindings([...inNamespace, ...objects])).not.toContainEqual(
      expect.objectContaining({ cause: 'quota-services' }),
    );
  });
});

describe('a denial', () => {
  it.each([
    'violates PodSecurity "baseline:latest": privileged',
    'maximum memory usage per Container is 1Gi, but limit is 2Gi',
    'admission webhook "images.example.com" denied the request: unsigned image',
  ])('quotes %s, rather than an earlier refusal', async (why) => {
    expect(await firstFinding(podless(), { events: [refused(exceeded('pods'), 9), refused(why)] })).toMatchObject({
      cause: 'admission-denied',
      rootCause: expect.stringContaining(why),
    });
  });

  it('is over once a pod has been created', async () => {
    const events = [
      refused('violates PodSecurity', 5),
      { ...eventOn('ReplicaSet', 'cart-1', 'SuccessfulCreate', 'Created pod'), warning: false },
    ];
    expect(await firstFinding(podless(), { events })).not.toMatchObject({ cause: 'admission-denied' });
  });
});

it('blames the configuration of a webhook that does not answer, and not the workload', async () => {
  const message =
    'Error creating: Internal error occurred: failed calling webhook "inject.example.com": failed to call webhook: Post "https://inject.mesh.svc:443/": service "inject" not found';
  const webhooks = [{ name: 'inject.example.com', service: { kind: 'Service', namespace: 'mesh', name: 'inject' } }];
  const objects = [...podless(), object('MutatingWebhookConfiguration', 'inject', { namespace: undefined, webhooks })];
  expect(
    await listFindings(objects, { events: [eventOn('ReplicaSet', 'cart-1', 'FailedCreate', message)] }),
  ).toMatchObject([
    { resource: { kind: 'MutatingWebhookConfiguration', name: 'inject' }, affects: [{ name: 'cart' }], fix: [] },
  ]);
});
