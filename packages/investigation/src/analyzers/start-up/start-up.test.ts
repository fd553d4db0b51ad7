import { describe, expect, it } from '@jest/globals';
import { crashing, deployment, event, firstFinding, listFindings, object, waiting } from '../../testing/builders.ts';

const fresh = (status, container = {}) => deployment([{ age: 0.5, container, pods: [status] }]);

describe('a configuration error with no message', () => {
  const env = [
    { name: 'MODE', from: { kind: 'ConfigMap', name: 'settings', key: 'mode' } },
    { name: 'DB_PASSWORD', from: { kind: 'Secret', name: 'db', key: 'password' } },
  ];
  const objects = fresh(waiting('CreateContainerConfigError'), { env });
  const settings = object('ConfigMap', 'settings', { keys: ['mode'] });

  it('is explained by an event', async () => {
    const events = [event('cart-1-0', 'Failed', 'Error: secret "db" not found')];
    expect((await firstFinding([...objects, settings], { events })).rootCause).toMatch(/Secret db.*DB_PASSWORD/);
  });

  it('is otherwise put down to what cannot be shown to exist', async () => {
    expect((await firstFinding(objects)).cause).toBe('config-missing');
    expect(await firstFinding([...objects, settings])).toMatchObject({ cause: 'secret-missing', confidence: 0.85 });
  });

  it('is not a Secret when the event says otherwise', async () => {
    const events = [event('cart-1-0', 'Failed', 'Error: container has runAsNonRoot and image will run as root')];
    expect((await firstFinding([...objects, settings], { events })).cause).toBe('start-failed');
  });
});

it('suspects a mounted Secret only of a pod that has waited long, with its events gone', async () => {
  const spec = { containers: [], volumes: [{ name: 'v', from: [{ kind: 'Secret', name: 'tls' }] }] };
  const since = (age) => deployment([{ age, pods: [waiting('ContainerCreating')], pod: { node: 'a', spec } }]);
  expect(await listFindings(since(1))).toEqual([]);
  expect(await firstFinding(since(90))).toMatchObject({ cause: 'secret-missing', confidence: 0.5 });
});

describe('sandboxes', () => {
  const objects = fresh(waiting('ContainerCreating'));
  const failure = (why, count) => ({ ...event('cart-1-0', 'FailedCreatePodSandBox', why), count });
  const network = 'failed to setup network for sandbox: no IP addresses available in range set';

  it.each([
    ['sandbox-failed', [failure('no runtime for "kata" is configured', 1)]],
    ['sandbox-failed', [failure(network, 3)]],
    [undefined, [failure(network, 1)]],
    [undefined, [failure(network, 3), event('cart-1-0', 'Pulling', 'Pulling image')]],
  ])('finds %s (%#)', async (cause, events) => {
    expect((await firstFinding(objects, { events }))?.cause).toBe(cause);
  });
});

describe('postStart hooks', () => {
  const hooks = { postStart: 'warm-up --all' };

  it('names the hook rather than the exit code', async () => {
    const events = [event('cart-1-0', 'FailedPostStartHook', 'PostStartHook failed')];
    expect(await firstFinding(fresh(crashing(0), { hooks }), { events })).toMatchObject({
      cause: 'hook-failed',
      rootCause: expect.stringContaining('warm-up --all'),
    });
    expect((await firstFinding(fresh(crashing(), { hooks }))).cause).toBe('app-error');
  });

  it('gives a hook time to return', async () => {
    const events = [{ ...event('cart-1-0', 'Started', 'Started container api'), warning: false }];
    const since = (age) => deployment([{ age, container: { hooks }, pods: [waiting('ContainerCreating')] }]);
    expect(await listFindings(since(1), { events })).toEqual([]);
    expect((await firstFinding(since(5), { events })).cause).toBe('hook-failed');
  });
});
