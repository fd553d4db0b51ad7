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
  waiting,
} from '../../testing/builders.ts';
import { clusterWide, eventOn, healthyDeployment, podSpec, unscheduledDeployment } from '../../testing/placement.ts';

const SPEC = podSpec(
  { volumes: [{ name: 'data', from: [{ kind: 'PersistentVolumeClaim', name: 'data' }] }] },
  { mounts: [{ volume: 'data', path: '/data', readOnly: false }] },
);
const WAITING = unscheduledDeployment('pod has unbound immediate PersistentVolumeClaims.', SPEC);
const SHAPE = { storageClass: 'local', accessModes: ['ReadWriteOnce'], size: '1Gi' };
const claim = (fields = {}) =>
  object('PersistentVolumeClaim', 'data', { phase: 'Pending', createdAt: ago(5), selector: null, ...SHAPE, ...fields });
const volume = (name, fields = {}) =>
  clusterWide('PersistentVolume', name, { phase: 'Available', labels: {}, claim: null, ...SHAPE, ...fields });
const TAKEN = { phase: 'Bound', claim: { kind: 'PersistentVolumeClaim', namespace: 'shop', name: 'other' } };
const DYNAMIC = clusterWide('StorageClass', 'local', { provisioner: 'disk.example.com', waitsForConsumer: true });

describe('a claim', () => {
  it.each([
    ['pvc-missing', [], 'data does not exist'],
    ['pvc-missing', [claim({ volume: 'gone' })], 'gone does not exist'],
    ['pvc-storage-class', [claim()], 'StorageClass local does not exist'],
    ['pvc-storage-class', [claim(), DYNAMIC], 'disk.example.com'],
    ['pvc-capacity', [claim(), volume('busy', TAKEN), volume('v', { size: '500Mi' })], 'v is only 500Mi'],
    ['pvc-access-mode', [claim({ accessModes: ['ReadWriteMany'] }), volume('v')], 'ReadWriteMany'],
    [
      'pvc-selector',
      [claim({ selector: [{ key: 'tier', operator: 'In', values: ['fast'] }] }), volume('v')],
      'tier=fast',
    ],
    ['pv-occupied', [claim(), volume('v', TAKEN)], 'shop/other'],
    ['pv-occupied', [claim(), volume('v', { phase: 'Released', claim: { ...TAKEN.claim, name: 'data' } })], 'Released'],
    [
      'pvc-access-mode',
      [claim({ accessModes: undefined }), volume('v', { accessModes: ['ReadOnlyMany'] })],
      'ReadOnlyMany',
    ],
    ['pvc-capacity', [claim({ size: undefined }), volume('v')], 'probably'],
  ])('gives %s, past a volume of another class (%#)', async (cause, objects, detail) => {
    expect(
      await listFindings([...WAITING, volume('unrelated', { storageClass: 'nfs', size: '1Mi' }), ...objects]),
    ).toMatchObject([{ cause, resource: { name: 'cart' }, rootCause: expect.stringContaining(detail) }]);
  });

  it("repeats its provisioner's refusal", async () => {
    const events = [
      eventOn('PersistentVolumeClaim', 'data', 'ProvisioningFailed', 'Only support ReadWriteOnce access mode'),
    ];
    expect(await firstFinding([...WAITING, claim(), DYNAMIC], { events })).toMatchObject({ cause: 'pvc-access-mode' });
  });

  it('is harmless while it waits for a consumer', async () => {
    expect(await listFindings([...healthyDeployment('web'), claim(), DYNAMIC])).toEqual([]);
    expect(await firstFinding([...unscheduledDeployment('3 Insufficient cpu.', SPEC), claim(), DYNAMIC])).toMatchObject(
      {
        cause: 'insufficient-cpu',
      },
    );
  });

  it.each([
    ['quota-storage', '5Gi', []],
    ['quota-storage', '0', [volume('v', { size: '10Gi' })]],
    ['pvc-missing', '0', [volume('v')]],
  ])('that is missing gives %s with %s of a 5Gi quota used', async (cause, used, volumes) => {
    const quota = object('ResourceQuota', 'team', {
      hard: { 'requests.storage': '5Gi' },
      used: { 'requests.storage': used },
    });
    expect(await listFindings([...WAITING, quota, ...volumes])).toMatchObject([{ cause }]);
  });
});

describe('a mount', () => {
  const creating = deployment([{ age: 5, pods: [waiting('ContainerCreating')] }]);
  const failed = (why) => event('cart-1-0', 'FailedMount', `MountVolume.SetUp failed for volume "data" : ${why}`, 2);

  it("gives the error rather than the kubelet's later summary", async () => {
    const summary = event(
      'cart-1-0',
      'FailedMount',
      'Unable to attach or mount volumes: timed out waiting for the condition',
    );
    expect(await firstFinding(creating, { events: [failed('/srv is not a directory'), summary] })).toMatchObject({
      cause: 'mount-failed',
      rootCause: expect.stringContaining('/srv is not a directory'),
    });
  });

  it.each([[[failed('secret "tls" not found')]], [[failed('busy'), event('cart-1-0', 'Pulling', 'Pulling image')]]])(
    'is not blamed for a missing Secret, or once it has worked',
    async (events) => {
      expect(await firstFinding(creating, { events })).not.toMatchObject({ cause: 'mount-failed' });
    },
  );
});

describe('a crash', () => {
  const objects = deployment([{ pods: [crashing()], pod: { spec: SPEC } }]);

  it.each([
    ['volume-permission', 'open /data/db: permission denied'],
    ['volume-permission', "Error: can't open state.db: Permission denied\nFatal error loading the state. Exiting."],
    ['volume-permission', 'touch: /var/run/pid: Read-only file system'],
    ['volume-full', "OSError: [Errno 28] No space left on device: '/data/x'"],
    ['app-error', 'open /database/seed.sql: permission denied'],
    ['app-error', 'FATAL listen tcp :80: bind: permission denied'],
    ['app-error', 'ERROR permission denied for table orders'],
    ['app-error', 'WARN cannot write /data/cache: permission denied\npanic: index out of range'],
  ])('is %s after %j', async (cause, log) => {
    expect(await firstFinding(objects, { log })).toMatchObject({ cause });
  });
});

it('believes an alert that a mounted claim is filling up', async () => {
  const labels = { alertname: 'KubePersistentVolumeFillingUp', namespace: 'shop', persistentvolumeclaim: 'data' };
  const source = createSource([...healthyDeployment('web'), ...healthyDeployment('db', {}, { spec: SPEC })]);
  const { report } = await runInvestigation(source, { alerts: [{ labels, annotations: {} }] });
  expect(report.findings).toMatchObject([{ cause: 'volume-full', resource: { name: 'db' } }]);
});
