import { describe, expect, it } from '@jest/globals';
import {
  ago,
  crashing,
  deployment,
  event,
  exit,
  firstFinding,
  listFindings,
  object,
  running,
  waiting,
} from '../testing/builders.ts';

const alone = (status, container = {}) => deployment([{ container, pods: [status] }]);
const memory = (limit) => ({ limits: { memory: limit } });
const oom = crashing(137, 'OOMKilled');

describe('OOM kills', () => {
  it.each([
    ['32Mi', '128Mi'],
    ['128Mi', '256Mi'],
    ['512Mi', '1Gi'],
    ['1.5Gi', '3Gi'],
  ])('raises %s to %s', async (from, to) => {
    expect(await firstFinding(alone(oom, memory(from)))).toMatchObject({
      cause: 'oom-killed',
      resource: { kind: 'Deployment', name: 'cart' },
      outage: true,
      fix: [{ type: 'set_resources', container: 'api', limits: { memory: to } }],
    });
  });

  it('restores a limit that was just lowered', async () => {
    const finding = await firstFinding(
      deployment([{ container: memory('512Mi') }, { age: 12, container: memory('128Mi'), pods: [oom] }]),
    );
    expect(finding.rootCause).toBe(
      'Container api is OOM-killed at its 128Mi memory limit, lowered from 512Mi in revision 2, 12 minutes ago.',
    );
    expect(finding.fix).toMatchObject([{ limits: { memory: '512Mi' } }]);
  });

  it('has no limit to raise when there is none, or when the sidecar was injected', async () => {
    expect(await firstFinding(alone(oom))).toMatchObject({ cause: 'oom-killed', fix: [] });
    const injected = deployment([{ container: { role: 'sidecar', ...memory('64Mi') }, pods: [oom] }], {
      template: { containers: [] },
    });
    expect(await firstFinding(injected)).toMatchObject({ rootCause: expect.stringMatching(/^Sidecar api/), fix: [] });
  });

  it('does not take exit code 137 for memory, nor a probe kill for a crash', async () => {
    const killed = alone(crashing(137), memory('64Mi'));
    expect(await firstFinding(killed)).toMatchObject({ cause: 'app-error', confidence: 0.5, fix: [] });
    const events = [event('cart-1-0', 'Killing', 'Container api failed liveness probe, will be restarted')];
    expect(await firstFinding(killed, { events })).toMatchObject({
      cause: 'unknown',
      rootCause: expect.stringContaining('liveness'),
    });
  });
});

describe('crashes', () => {
  it('quotes the fatal line, from the previous run when the latest has none', async () => {
    const finding = await firstFinding(alone(crashing()), {
      log: 'starting',
      previousLog: 'starting\npanic: nil map\nbye',
    });
    expect(finding.rootCause).toBe('Container api crashes with exit code 1: "panic: nil map".');
    expect(finding.evidence[0]).toEqual({ source: 'logs/cart-1-0', quote: 'panic: nil map' });
  });

  it.each([
    ['exits-immediately', crashing(0, 'Completed'), 'done'],
    ['start-failed', crashing(128, 'StartError'), undefined],
    ['start-failed', crashing(127), 'sh: server: not found'],
    ['start-failed', crashing(255), 'exec /app: exec format error'],
    [
      'start-failed',
      waiting('CreateContainerConfigError', 'container has runAsNonRoot and image will run as root'),
      undefined,
    ],
    [
      'app-error',
      { ...running(), restarts: 3, state: { is: 'running', since: ago(0.05) }, previous: exit(1) },
      undefined,
    ],
    ['app-error', { ready: false, restarts: 1, state: { is: 'terminated', exit: exit(1) } }, undefined],
  ])('names %s (%#)', async (cause, status, log) => {
    expect(await firstFinding(alone(status), { log })).toMatchObject({ cause, outage: true, fix: [] });
  });
});

describe('image pulls', () => {
  const image = 'registry.example.com/unauthorized:401';
  it.each([
    ['image-not-found', `failed to resolve reference "${image}": ${image}: not found`],
    ['image-not-found', 'manifest unknown'],
    ['image-unauthorized', 'failed to authorize: 401 Unauthorized'],
    ['image-rate-limited', '429 Too Many Requests'],
    [
      'registry-unreachable',
      'Head "https://registry.example.com/v2/unauthorized/manifests/401": dial tcp: no such host',
    ],
    ['registry-unreachable', 'x509: certificate signed by unknown authority'],
    ['image-pull-failed', 'no space left on device'],
  ])('reads %s from an event that says %s', async (cause, message) => {
    const events = [event('cart-1-0', 'Failed', `Failed to pull image "${image}": ${message}`)];
    const objects = alone(waiting('ImagePullBackOff', `Back-off pulling image "${image}"`), { image });
    expect(await firstFinding(objects, { events })).toMatchObject({ cause, rootCause: expect.stringContaining(image) });
  });

  it('rolls back a wrong tag, but not a new tag on a registry that is down', async () => {
    const rolled = (message) =>
      deployment([{}, { age: 3, container: { image: 'cart:2' }, pods: [waiting('ErrImagePull', message)] }]);
    expect((await firstFinding(rolled('not found'))).fix).toMatchObject([{ type: 'rollback', toRevision: 1 }]);
    expect((await firstFinding(rolled('i/o timeout'))).fix).toEqual([]);
  });
});

describe('missing configuration', () => {
  it('offers no fix, even after a rollout', async () => {
    const pods = [waiting('CreateContainerConfigError', 'secret "db" not found')];
    const finding = await firstFinding(deployment([{}, { age: 3, container: { image: 'cart:2' }, pods }]));
    expect(finding).toMatchObject({
      cause: 'secret-missing',
      fix: [],
      rootCause: expect.stringContaining('Secret db'),
    });
  });

  it('names the keys that a ConfigMap does have', async () => {
    const status = waiting('CreateContainerConfigError', "couldn't find key DB_URL in ConfigMap shop/settings");
    const objects = alone(status, { envFrom: [{ kind: 'ConfigMap', name: 'settings' }] });
    const finding = await firstFinding([...objects, object('ConfigMap', 'settings', { keys: ['DATABASE_URL'] })]);
    expect(finding.rootCause).toContain('ConfigMap settings has no key DB_URL (it has DATABASE_URL)');
  });

  it('believes a failed mount only while the pod still waits for it', async () => {
    const failed = event(
      'cart-1-0',
      'FailedMount',
      'MountVolume.SetUp failed for volume "v" : configmap "settings" not found',
    );
    const objects = deployment([{ age: 1, pods: [waiting('ContainerCreating')] }]);
    expect(await firstFinding(objects, { events: [failed] })).toMatchObject({ cause: 'config-missing' });
    expect(await listFindings(objects, { events: [failed, event('cart-1-0', 'Pulling', 'Pulling image')] })).toEqual(
      [],
    );
  });
});

describe('rollbacks', () => {
  const v = (tag, fields = {}) => ({ container: { image: `cart:${tag}` }, ...fields });
  const bad = (tag, fields = {}) => v(tag, { age: 5, pods: [crashing()], ...fields });

  it.each([
    ['the old pods still serve', [v(1, { pods: [running()] }), bad(2)], 1],
    ['the old revision is scaled to zero', [v(1), v(2), bad(3)], 2],
    ['the bad revision was restarted', [v(1), v(2, { age: 20 }), bad(2)], 1],
    ['the revision in between is bad too', [v(1, { pods: [running()] }), bad(2, { age: 20 }), bad(3)], 1],
    ['it is the first revision', [bad(1)], undefined],
    ['the old pods share the fault', [v(0), v(1, { pods: [crashing()] }), bad(2)], undefined],
    ['the rollout is old', [v(1), bad(2, { age: 600 })], undefined],
    ['it was only a restart', [v(0), v(1), bad(1)], undefined],
    ['a pod of the new revision works', [v(1), bad(2, { pods: [crashing(), running()] })], undefined],
    ['the other revision was rolled back from', [v(2, { number: 2 }), bad(1, { number: 3, formerly: [1] })], undefined],
  ])('when %s', async (_, revisions, toRevision) => {
    const { cause, fix } = await firstFinding(deployment(revisions));
    expect(cause).toBe('app-error');
    expect(fix).toMatchObject(toRevision ? [{ type: 'rollback', toRevision }] : []);
  });

  it('calls a rollout stuck when its pods stay unready, and says what changed', async () => {
    const finding = await firstFinding(
      deployment([v(1, { pods: [running()] }), v(2, { age: 15, pods: [running({ ready: false })] })]),
    );
    expect(finding).toMatchObject({
      cause: 'rollout-stuck',
      confidence: 0.85,
      outage: false,
      fix: [{ toRevision: 1 }],
    });
    expect(finding.rootCause).toContain('revision 2, 15 minutes ago, which changed image of api from cart:1 to cart:2');
  });
});

describe('what is not a fault', () => {
  const slow = { probes: { startup: { delaySeconds: 0, periodSeconds: 10, failureThreshold: 60 } } };
  it.each([
    ['an old restart', [{ pods: [running({ restarts: 9, previous: exit(137, 'OOMKilled') })] }]],
    [
      'a rollout in progress',
      [{ pods: [running()] }, { age: 0.5, container: { image: 'cart:2' }, pods: [waiting('ContainerCreating')] }],
    ],
    ['a slow start that its probe allows', [{ age: 8, container: slow, pods: [running({ ready: false })] }]],
    [
      'an old pod that is terminating',
      [
        { pods: [crashing()], pod: { deleting: true } },
        { age: 1, pods: [running()] },
      ],
    ],
    [
      'the remains of an eviction',
      [{ pods: [crashing()], pod: { phase: 'Failed', reason: 'Evicted' } }, { pods: [running()] }],
    ],
  ])('%s', async (_, revisions) => {
    expect(await listFindings(deployment(revisions))).toEqual([]);
  });
});
