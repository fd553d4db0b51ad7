import { describe, expect, it } from '@jest/globals';
import { ago, deployment, event, firstFinding, listFindings, running } from '../../testing/builders.ts';
import { CONTROL_PLANE_NODE, node, podSpec, taint, unscheduledDeployment } from '../../testing/placement.ts';

const LABELS = "2 node(s) didn't match Pod's node affinity/selector";
const NOISE =
  '. preemption: 0/3 nodes are available: 1 Insufficient memory, 2 Preemption is not helpful for scheduling.';
const WORKERS = [CONTROL_PLANE_NODE, node('a', { labels: { pool: 'web', cores: '4' } }), node('b')];
const requesting = (requests) => podSpec({}, { requests });
const HOST_PORT = podSpec({}, { ports: [{ port: 80, hostPort: 8080, protocol: 'TCP' }] });

describe("with the scheduler's message", () => {
  it.each([
    ['insufficient-cpu', '2 Insufficient cpu', requesting({ cpu: '6' }), 'api requests 6 of cpu'],
    ['insufficient-memory', '1 Insufficient cpu, 2 Insufficient memory', requesting({ memory: '9Gi' }), '9Gi'],
    ['insufficient-resource', '2 Insufficient example.com/gpu', podSpec(), 'example.com/gpu'],
    ['insufficient-resource', '2 Too many pods', podSpec(), 'pods'],
    ['node-selector', LABELS, podSpec({ nodeSelector: { pool: 'web', disk: 'ssd' } }), 'nodeSelector disk=ssd;'],
    ['node-affinity', LABELS, podSpec({ nodeSelector: { pool: 'web' } }), 'node affinity'],
    [
      'node-affinity',
      LABELS,
      podSpec({ nodeAffinity: [[{ key: 'cores', operator: 'Gt', values: ['8'] }]] }),
      'cores Gt (8)',
    ],
    ['node-affinity', '2 node(s) had volume node affinity conflict', podSpec(), 'PersistentVolume'],
    [
      'pod-anti-affinity',
      `${LABELS}, 1 node(s) didn't satisfy existing pods anti-affinity rules`,
      podSpec(),
      'anti-affinity',
    ],
    ['pod-affinity', "2 node(s) didn't match pod affinity rules", podSpec(), 'pod affinity'],
    ['topology-spread', "2 node(s) didn't match pod topology spread constraints", podSpec(), 'spread'],
    ['host-port-taken', "2 node(s) didn't have free ports for the requested pod ports", HOST_PORT, '8080/TCP'],
  ])('finds %s in "%s", past a cordoned control plane and preemption', async (cause, reported, spec, detail) => {
    const finding = await firstFinding([
      ...WORKERS,
      ...unscheduledDeployment(`1 node(s) were unschedulable, ${reported}${NOISE}`, spec),
    ]);
    expect(finding).toMatchObject({
      cause,
      resource: { name: 'cart' },
      rootCause: expect.stringContaining(detail),
      fix: [],
    });
    expect(finding.evidence[0].quote).toContain(reported);
  });

  it('blames the taint of the one node that the selector wants, though the message omits its key', async () => {
    const nodes = [
      node('a', { labels: { pool: 'gpu' }, taints: [taint('tolerated'), taint('gpu', 'yes')] }),
      node('b'),
    ];
    const spec = podSpec({ nodeSelector: { pool: 'gpu' }, tolerations: [{ key: 'tolerated', operator: 'Exists' }] });
    expect(
      await firstFinding([...nodes, ...unscheduledDeployment(`1 node(s) had untolerated taint(s), ${LABELS}.`, spec)]),
    ).toMatchObject({
      cause: 'taint-untolerated',
      rootCause: expect.stringContaining('the taint gpu=yes:NoSchedule on a'),
    });
  });

  it('uncordons one worker, but not one of several, nor one that is too small', async () => {
    const reported =
      '1 node(s) had untolerated taint {node-role.kubernetes.io/control-plane: }, 1 node(s) were unschedulable.';
    const [a, b] = ['a', 'b'].map((name) => node(name, { cordoned: true }));
    const cause = 'node-cordoned';
    const fix = [{ type: 'uncordon', target: { kind: 'Node', name: 'a' } }];
    expect(await firstFinding([CONTROL_PLANE_NODE, a, ...unscheduledDeployment(reported)])).toMatchObject({
      cause,
      fix,
    });
    expect(await firstFinding([CONTROL_PLANE_NODE, a, b, ...unscheduledDeployment(reported)])).toMatchObject({
      cause,
      fix: [],
    });
    expect(await firstFinding([a, ...unscheduledDeployment(reported, requesting({ cpu: '6' }))])).toMatchObject({
      cause,
      fix: [],
    });
    expect(await firstFinding(unscheduledDeployment(reported))).toMatchObject({ cause, fix: [] });
  });

  it('rolls back a raised request, and not an unrelated change', async () => {
    const rolledOut = (container) => {
      const pending = unscheduledDeployment('2 Insufficient cpu.').at(-1);
      const pod = { phase: 'Pending', node: null, statuses: [], conditions: pending.conditions };
      return deployment([{ pods: [running()] }, { age: 5, container, pods: [running({ ready: false })], pod }]);
    };
    expect((await firstFinding(rolledOut({ requests: { cpu: '6' } }))).fix).toMatchObject([
      { type: 'rollback', toRevision: 1 },
    ]);
    expect(await firstFinding(rolledOut({ image: 'cart:2' }))).toMatchObject({ cause: 'insufficient-cpu', fix: [] });
  });

  it('gives a new pod time while a node is being added', async () => {
    const events = [{ ...event('cart-1-0', 'TriggeredScaleUp', 'pod triggered scale-up', 0), warning: false }];
    expect(
      await listFindings(unscheduledDeployment('2 Insufficient cpu.', podSpec(), { createdAt: ago(0.1) }), { events }),
    ).toEqual([]);
  });
});

describe('with the message gone', () => {
  it.each([
    ['insufficient-memory', requesting({ cpu: '1', memory: '3Gi' }), { requested: { memory: '6Gi' } }],
    ['node-selector', podSpec({ nodeSelector: { disk: 'ssd' } }), {}],
    ['taint-untolerated', podSpec(), { taints: [taint('reserved')] }],
    ['node-cordoned', podSpec(), { cordoned: true, taints: [taint('node.kubernetes.io/unschedulable')] }],
    ['unknown', podSpec({ nodeAffinity: [] }), { taints: [{ key: 'spot', effect: 'PreferNoSchedule' }] }],
  ])('finds %s from the spec and the nodes', async (cause, spec, fields) => {
    expect(
      await firstFinding([CONTROL_PLANE_NODE, node('a', fields), ...unscheduledDeployment(undefined, spec)]),
    ).toMatchObject({ cause });
  });
});

describe('a pod that no scheduler has looked at', () => {
  it.each([
    [{ scheduler: 'batch' }, 'batch'],
    [{ scheduler: 'default-scheduler', schedulingGates: ['example.com/wait'] }, 'example.com/wait'],
  ])('is not blamed on the default scheduler when it has %j', async (fields, detail) => {
    expect(
      await listFindings([
        CONTROL_PLANE_NODE,
        ...unscheduledDeployment(undefined, podSpec(fields), { conditions: [] }),
      ]),
    ).toMatchObject([{ cause: 'never-scheduled', rootCause: expect.stringContaining(detail) }]);
  });

  it('is no fault in its first seconds', async () => {
    expect(
      await listFindings(unscheduledDeployment(undefined, podSpec(), { conditions: [], createdAt: ago(0.1) })),
    ).toEqual([]);
  });
});
