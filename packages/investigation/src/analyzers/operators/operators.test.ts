import { replayRecording } from '@dod/cluster';
import { describe, expect, it } from '@jest/globals';
import { ago, NOW, runInvestigation } from '../../testing/builders.ts';

const custom = (type: string, name: string, { spec, status, owner, age = 1, ...metadata }: any = {}) => {
  const [kind, ...group] = type.split('.');
  const ownerReferences = owner && [{ kind: owner.kind, name: owner.metadata.name, controller: true }];
  return {
    apiVersion: `${group.join('.')}/v1`,
    kind,
    metadata: { name, namespace: 'shop', creationTimestamp: ago(age), ownerReferences, ...metadata },
    spec,
    status,
  };
};
const conditions = (...list: any[][]) => ({
  conditions: list.map(([type, status, reason, message, more]) => ({ type, status, reason, message, ...more })),
});
const pod = (name: string, spec: object, status: object, owner?: object) =>
  custom('Pod.core', name, {
    spec: { nodeName: 'n1', containers: [{ name: 'api' }], ...spec },
    status,
    owner,
    age: 30,
  });

async function diagnose(objects: any[], target?: object, more: Record<string, string> = {}) {
  const kubectl = { 'get pods -n shop -o json': '{"items": []}', ...more };
  for (const kind of new Set(objects.map((one) => one.kind))) {
    const items = objects.filter((one) => one.kind === kind);
    const resource = kind === 'Pod' ? 'pods' : kind.toLowerCase();
    kubectl[`get ${resource} -n shop -o json`] = JSON.stringify({ items });
  }
  kubectl['get deployments -n shop'] ??= 'NAME   READY\nweb    1/1';
  const { source } = replayRecording({ kubectl, capturedAt: NOW.toISOString() }, (text) => text, 'shop', NOW);
  return (await runInvestigation(source, { scope: { namespace: 'shop', target } })).report;
}
const summarize = ({ findings }) => findings.map(({ cause, resource }) => `${cause} ${resource.kind}/${resource.name}`);

describe('a custom resource', () => {
  it.each([
    ['Queue.example.com', conditions(['Ready', 'False', 'QuorumLost', 'two members are down']), 'two members'],
    [
      'Kafka.kafka.strimzi.io',
      conditions(['NotReady', 'True', 'InvalidResourceException', 'bad listener']),
      'bad listener',
    ],
    [
      'Bucket.example.com',
      conditions(['Ready', 'True'], ['Synced', 'False', 'ReconcileError', 'AccessDenied']),
      'AccessDenied',
    ],
    [
      'Prometheus.monitoring.coreos.com',
      conditions(['Available', 'Degraded', 'SomePodsNotReady', 'shard 0']),
      'shard 0',
    ],
    ['Application.argoproj.io', conditions(['ComparisonError', undefined, undefined, 'no such path']), 'no such path'],
    ['Application.argoproj.io', { operationState: { phase: 'Failed', message: 'hook exited' } }, 'hook exited'],
    [
      'ScaledObject.keda.sh',
      conditions(['Ready', 'True'], ['Fallback', 'True', 'FallbackExists', 'one trigger']),
      'one trigger',
    ],
    [
      'Cluster.postgresql.cnpg.io',
      conditions(['Ready', 'True'], ['ContinuousArchiving', 'False', 'X', 'exit 4']),
      'exit 4',
    ],
    [
      'Gateway.gateway.networking.k8s.io',
      { listeners: [{ name: 'https', ...conditions(['Conflicted', 'True']) }] },
      'for https',
    ],
    [
      'Certificate.cert-manager.io',
      { lastFailureTime: ago(5), ...conditions(['Ready', 'True'], ['Issuing', 'False', 'Failed', 'rate limited']) },
      'rate limited',
    ],
    ['Search.example.com', { health: 'red' }, 'health=red'],
  ])('is at fault by what its status says: %s (%#)', async (type, status, words) => {
    const { findings } = await diagnose([custom(type, 'main', { status })]);
    expect(findings).toMatchObject([{ resource: { name: 'main' }, rootCause: expect.stringContaining(words) }]);
    expect(findings[0].evidence).not.toEqual([]);
  });

  it.each([
    ['idle', { status: conditions(['Ready', 'True'], ['Active', 'False'], ['Fallback', 'False']) }],
    ['of unknown polarity', { status: conditions(['UpdateAvailable', 'False'], ['Degraded', 'False', 'NoErrors']) }],
    ['starting', { status: conditions(['Ready', 'False', 'Creating']) }],
    ['suspended', { spec: { suspend: true }, status: conditions(['Ready', 'False', 'BuildFailed']) }],
    [
      'about an older spec',
      { generation: 3, status: conditions(['Ready', 'False', 'Failed', '', { observedGeneration: 2 }]) },
    ],
    ['without a status', {}],
    ['of an odd shape', { spec: [1], status: { conditions: [null, 'Ready', { type: {} }], phase: [] } }],
  ])('is not at fault when %s', async (_, fields) => {
    expect(await diagnose([custom('Queue.example.com', 'main', fields)])).toMatchObject({
      status: 'completed',
      findings: [],
    });
  });

  it('is stuck once it has been starting for too long', async () => {
    const { findings } = await diagnose([
      custom('Queue.example.com', 'main', { age: 45, status: conditions(['Ready', 'False', 'Creating']) }),
    ]);
    expect(findings[0].rootCause).toContain('after 45 minutes');
  });

  it('is not at fault for a run that a later one has replaced', async () => {
    const run = (name, age, phase) => custom('Backup.example.com', name, { age, status: { phase } });
    expect(summarize(await diagnose([run('daily-1', 90, 'Failed'), run('daily-2', 5, 'Completed')]))).toEqual([]);
    expect(summarize(await diagnose([run('daily-1', 90, 'Completed'), run('daily-2', 5, 'Failed')]))).toEqual([
      'operator-error Backup/daily-2',
    ]);
  });

  it('is not called healthy when it has no status, or may not be listed', async () => {
    const target = { kind: 'queue', name: 'main' };
    const kinds = [{ group: 'example.com', version: 'v1', kind: 'Queue', plural: 'queues', clusterWide: false }];
    const refused = {
      'api-resources': JSON.stringify({ kinds }),
      'get queues.example.com -n shop': 'error: queues is forbidden',
    };
    expect((await diagnose([custom('Queue.example.com', 'main')], target)).limitations).toEqual([
      expect.stringContaining('no current status'),
    ]);
    for (const about of [target, undefined])
      expect((await diagnose([], about, refused)).limitations).toEqual([
        expect.stringContaining('Not allowed to list queues.example.com'),
      ]);
    expect((await diagnose([], { kind: 'Deployment', name: 'web' }, refused)).status).toBe('completed');
  });
});

describe('a chain', () => {
  const issuing = conditions(['Ready', 'False', 'DoesNotExist', 'Issuing certificate as Secret does not exist']);
  const certificate = custom('Certificate.cert-manager.io', 'tls', {
    spec: { secretName: 'tls', issuerRef: { name: 'acme' } },
    status: issuing,
  });

  it('leads from a route through its Gateway and Certificate to the challenge', async () => {
    const order = custom('Order.acme.cert-manager.io', 'tls-1', { owner: certificate, status: { state: 'pending' } });
    const report = await diagnose(
      [
        certificate,
        order,
        custom('Challenge.acme.cert-manager.io', 'tls-1-0', {
          owner: order,
          status: { state: 'invalid', reason: 'NXDOMAIN' },
        }),
        custom('Gateway.gateway.networking.k8s.io', 'edge', {
          spec: { listeners: [{ tls: { certificateRefs: [{ name: 'tls' }] } }] },
          status: conditions(['Programmed', 'False', 'Invalid']),
        }),
        custom('HTTPRoute.gateway.networking.k8s.io', 'shop', { spec: { parentRefs: [{ name: 'edge' }] } }),
      ],
      { kind: 'httproute', name: 'shop' },
    );
    expect(summarize(report)).toEqual(['certificate-failing Certificate/tls']);
    expect(report.findings[0].rootCause).toContain('NXDOMAIN');
  });

  it('ends at a reference to nothing, and names the cluster-wide object of that name', async () => {
    const others = [
      custom('Issuer.cert-manager.io', 'other'),
      custom('ClusterIssuer.cert-manager.io', 'acme', { namespace: undefined }),
    ];
    const { findings } = await diagnose([certificate, ...others]);
    expect(findings[0].rootCause).toMatch(/names Issuer acme in issuerRef.*There is a ClusterIssuer/);
  });

  it('leads from a missing Secret to the store of its operator', async () => {
    const waiting = { reason: 'CreateContainerConfigError', message: 'secret "db" not found' };
    const report = await diagnose([
      pod(
        'api',
        { containers: [{ name: 'api', envFrom: [{ secretRef: { name: 'db' } }] }] },
        { phase: 'Pending', containerStatuses: [{ name: 'api', state: { waiting } }] },
      ),
      custom('ExternalSecret.external-secrets.io', 'db', {
        spec: { secretStoreRef: { name: 'vault' } },
        status: conditions(['Ready', 'False', 'SecretSyncedError']),
      }),
      custom('SecretStore.external-secrets.io', 'vault', {
        status: conditions(['Ready', 'False', 'InvalidProviderConfig', 'permission denied']),
      }),
    ]);
    expect(summarize(report)).toEqual(['operator-error SecretStore/vault']);
    expect(report.findings[0].affects.map(({ name }) => name)).toEqual(['db', 'api']);
  });

  it("ends at a pod's own fault, and not at the owner that repeats it", async () => {
    const owner = custom('Kafka.kafka.strimzi.io', 'bus', {
      status: conditions(['NotReady', 'True', 'TimeoutException']),
    });
    const set = custom('StrimziPodSet.core.strimzi.io', 'bus-kafka', { owner });
    const waiting = { reason: 'InvalidImageName', message: 'invalid reference format' };
    const broken = pod(
      'bus-kafka-0',
      {},
      { phase: 'Pending', containerStatuses: [{ name: 'api', state: { waiting } }] },
      set,
    );
    expect(summarize(await diagnose([owner, set, broken]))).toEqual(['image-invalid StrimziPodSet/bus-kafka']);
  });
});

describe('an Argo Rollout', () => {
  const template = (image) => ({ spec: { containers: [{ name: 'api', image }] } });
  function rollout(status: object) {
    const owner = custom('Rollout.argoproj.io', 'cart', {
      spec: { template: template('cart:2') },
      status: { readyReplicas: 1, stableRS: 'a', currentPodHash: 'b', ...status },
    });
    const sets = ['a', 'b'].map((hash, index) =>
      custom('ReplicaSet.apps', `cart-${hash}`, {
        owner,
        age: 60 - 55 * index,
        annotations: { 'rollout.argoproj.io/revision': `${index + 1}` },
        spec: { template: template(`cart:${index + 1}`) },
      }),
    );
    const ready = { phase: 'Running', ...conditions(['Ready', 'True']) };
    return [owner, ...sets, pod('cart-a-1', {}, ready, sets[0])];
  }

  it.each([
    ['metric "ok" assessed Failed', [{ type: 'undo_rollout', toRevision: 1 }]],
    ['metric "ok" assessed Error', []],
  ])('that was aborted is undone only if the new revision was measured: %s', async (message, fix) => {
    const { findings } = await diagnose(rollout({ abort: true, phase: 'Degraded', message }));
    expect(findings).toMatchObject([{ cause: 'rollout-aborted', rootCause: expect.stringContaining(message), fix }]);
  });

  it('is aborted while its canary crashes, and left alone while it is paused', async () => {
    const objects = rollout({ phase: 'Paused' });
    const crashing = {
      name: 'api',
      restartCount: 3,
      state: { waiting: { reason: 'CrashLoopBackOff' } },
      lastState: { terminated: { exitCode: 1 } },
    };
    const canary = pod('cart-b-1', {}, { phase: 'Running', containerStatuses: [crashing] }, objects[2]);
    expect((await diagnose(objects)).findings).toEqual([]);
    expect((await diagnose([...objects, canary])).findings).toMatchObject([
      { resource: { kind: 'Rollout' }, fix: [{ type: 'abort_rollout' }] },
    ]);
  });
});

describe('what hangs without failing', () => {
  it.each([
    ['istio-proxy', ['job-sidecar Job/backup']],
    ['upload', []],
  ])('a Job whose container %s outlives the first', async (name, expected) => {
    const job = custom('Job.batch', 'backup', {
      spec: { template: { spec: { containers: [{ name: 'dump' }, { name }] } } },
    });
    const containerStatuses = [
      { name: 'dump', state: { terminated: { exitCode: 0, finishedAt: ago(1) } } },
      { name, ready: true, state: { running: {} } },
    ];
    const spec = { restartPolicy: 'Never', containers: [{ name: 'dump' }, { name }] };
    const { findings } = await diagnose([job, pod('backup-1', spec, { phase: 'Running', containerStatuses }, job)]);
    expect(summarize({ findings })).toEqual(expected);
  });

  it.each([true, false])("an operator's budget, when its pod's node is cordoned: %s", async (unschedulable) => {
    const spec = { selector: {}, minAvailable: 1 };
    const { findings } = await diagnose([
      custom('Node.core', 'n1', { namespace: undefined, spec: { unschedulable } }),
      custom('PodDisruptionBudget.policy', 'db', {
        spec,
        owner: custom('Cluster.example.com', 'db'),
        status: { disruptionsAllowed: 0 },
      }),
      pod('db-1', {}, { phase: 'Running', ...conditions(['Ready', 'True']) }),
    ]);
    expect(findings.map(({ rootCause }) => rootCause.includes('cordoned node n1'))).toEqual(
      unschedulable ? [true] : [],
    );
  });
});
