import { describe, expect, it } from '@jest/globals';
import {
  ago,
  crashing,
  createSource,
  deployment,
  event,
  firstFinding,
  listFindings,
  object,
  runInvestigation,
  running,
} from '../../testing/builders.ts';
import {
  CONTROL_PLANE_NODE,
  healthyDeployment,
  node,
  podSpec,
  taint,
  unscheduledDeployment,
} from '../../testing/placement.ts';

const notReady = (status, message) =>
  node('a', { conditions: [{ type: 'Ready', status, message }], taints: [taint('node.kubernetes.io/not-ready')] });
const DEAD = notReady('Unknown', 'Kubelet stopped posting node status.');
const STRANDED = deployment([{ pods: [running()], pod: { node: 'a', ready: false } }]);
const ON_A = { resource: { kind: 'Node', name: 'a' }, affects: [{ name: 'cart' }], fix: [] };

const STOPPED = 'Active: inactive (dead) since Mon 2027-03-01 02:55:00 UTC; 5min ago';
const RUNNING = 'Active: active (running) since Mon 2027-03-01 01:00:00 UTC; 2h ago';
const status = (unit, text, on = 'a') => ({
  node: on,
  command: `systemctl status ${unit}`,
  lines: text.split('\n'),
  observation: { source: `nodes/${on}/${unit}`, text: () => text },
});
const findingsWith = async (objects, nodeOutputs) =>
  (await runInvestigation({ ...createSource(objects), nodeOutputs })).report.findings;

describe('an unhealthy node', () => {
  it.each([
    ['kubelet-down', DEAD],
    ['runtime-down', notReady('False', 'container runtime is down')],
    ['runtime-down', notReady('False', 'PLEG is not healthy: pleg was last seen active 4m ago')],
    ['node-not-ready', notReady('False', 'container runtime network not ready: cni plugin not initialized')],
  ])('is one %s finding, over its workloads', async (cause, sick) => {
    expect(await listFindings([sick, ...STRANDED, ...healthyDeployment('web', {}, { node: 'b' })])).toMatchObject([
      { cause, ...ON_A },
    ]);
  });

  it.each([
    { namespace: 'shop', target: { kind: 'Deployment', name: 'cart' } },
    { namespace: undefined, target: { kind: 'Node', name: 'a' } },
  ])('is found when asked about $target.kind', async (scope) => {
    expect((await runInvestigation(createSource([DEAD, ...STRANDED]), { scope })).report.findings).toMatchObject([
      ON_A,
    ]);
  });

  it('is no finding for a namespace that has nothing on it', async () => {
    expect(await listFindings([DEAD, ...healthyDeployment('web', {}, { node: 'b' })])).toEqual([]);
    const crashes = deployment([{ pods: [crashing()], pod: { node: 'b' } }]);
    expect(await listFindings([DEAD, ...crashes])).toMatchObject([{ cause: 'app-error' }]);
  });

  it("is found from its pods' events when nodes are not known", async () => {
    const events = [event('cart-1-0', 'NodeNotReady', 'Node is not ready')];
    expect(await listFindings(STRANDED, { events })).toMatchObject([{ cause: 'kubelet-down', ...ON_A }]);
    expect(await firstFinding([node('a'), ...STRANDED], { events })).not.toMatchObject({ cause: 'kubelet-down' });
  });

  it('is blamed for the pods that its pressure turns away, and not for a crash on it', async () => {
    const conditions = [{ type: 'DiskPressure', status: 'True', message: 'kubelet has disk pressure' }];
    const pressed = node('a', { conditions, taints: [taint('node.kubernetes.io/disk-pressure')] });
    const waiting = unscheduledDeployment('1 node(s) had untolerated taint(s), 1 node(s) were unschedulable.');
    expect(await listFindings([CONTROL_PLANE_NODE, pressed, ...waiting])).toMatchObject([
      { cause: 'node-pressure', ...ON_A },
    ]);
    const crashes = deployment([{ pods: [crashing()], pod: { node: 'a' } }]);
    expect(await listFindings([pressed, ...crashes])).toMatchObject([{ cause: 'app-error' }]);
  });
});

describe("a node's daemons", () => {
  const healthy = healthyDeployment('cart', {}, { node: 'a' });

  it('puts a stopped runtime before the kubelet that it took down', async () => {
    const outputs = [status('kubelet', 'Active: activating (auto-restart)'), status('containerd', STOPPED)];
    expect(await findingsWith([DEAD, ...STRANDED], outputs)).toMatchObject([{ cause: 'runtime-down', ...ON_A }]);
  });

  it('finds a stopped kube-proxy under healthy pods', async () => {
    expect(await findingsWith(healthy, [status('kube-proxy', STOPPED)])).toMatchObject([
      { cause: 'kube-proxy-down', ...ON_A },
    ]);
  });

  it('ignores a daemon that is not installed, is replaced or is a standby', async () => {
    const outputs = [
      status('kube-proxy', 'Loaded: not-found\nActive: inactive (dead)'),
      status('docker', STOPPED),
      status('containerd', RUNNING),
      status('kube-scheduler', STOPPED),
      status('kube-scheduler', RUNNING, 'b'),
    ];
    expect(await findingsWith(healthy, outputs)).toEqual([]);
  });

  it("finds a kube-proxy pod that fails on one node, and leaves a DaemonSet's own fault to it", async () => {
    const namespace = 'kube-system';
    const proxy = (on, state) =>
      object('Pod', `kube-proxy-${on}`, {
        namespace,
        owner: { kind: 'DaemonSet', namespace, name: 'kube-proxy' },
        labels: { 'k8s-app': 'kube-proxy' },
        node: on,
        phase: 'Running',
        ready: state.ready,
        statuses: [{ name: 'proxy', ...state }],
      });
    const find = async (other) =>
      (await runInvestigation(createSource([proxy('a', crashing()), proxy('b', other)]), { scope: { namespace } }))
        .report.findings;
    expect(await find(running())).toMatchObject([{ cause: 'kube-proxy-down', resource: { name: 'a' } }]);
    expect(await find(crashing())).toMatchObject([{ resource: { kind: 'DaemonSet' } }]);
  });
});

describe('the scheduler', () => {
  const ignored = [
    CONTROL_PLANE_NODE,
    node('a'),
    ...unscheduledDeployment(undefined, podSpec({ scheduler: 'default-scheduler' }), { conditions: [] }),
  ];
  const down = { cause: 'scheduler-down', resource: { kind: 'Node', name: 'control' }, affects: [{ name: 'cart' }] };

  it('is down when systemd says so, or when its pods get no answer', async () => {
    expect(await findingsWith(ignored, [status('kube-scheduler', STOPPED, 'control')])).toMatchObject([
      { ...down, confidence: 0.95 },
    ]);
    expect(await listFindings(ignored)).toMatchObject([{ ...down, confidence: 0.85 }]);
  });

  it('is not down if it has placed a newer pod', async () => {
    expect(
      await listFindings([...ignored, ...healthyDeployment('web', {}, { node: 'a', createdAt: ago(1) })]),
    ).toMatchObject([{ cause: 'never-scheduled' }]);
  });
});
