import { describe, expect, it } from '@jest/globals';
import { ago, crashing, deployment, event, firstFinding, listFindings, running } from '../../testing/builders.ts';

const probe = (protocol, port, fields = {}) => ({
  protocol,
  port: String(port),
  delaySeconds: 10,
  timeoutSeconds: 1,
  periodSeconds: 10,
  failureThreshold: 3,
  ...fields,
});
const ports = [{ port: 8080, protocol: 'TCP' }];
const cart = (probes, status, fields = {}) =>
  deployment([{ age: 1, container: { probes, ports, ...fields }, pods: [status] }]);
const failed = (kind, why, count = 5, minutes = 0.1) => ({
  ...event('cart-1-0', 'Unhealthy', `${kind} probe failed: ${why}`, minutes),
  count,
});
const kill = (kind = 'liveness', minutes = 0.1) =>
  event('cart-1-0', 'Killing', `Container api failed ${kind} probe, will be restarted`, minutes);
const ranFor = (seconds, code = 143) => ({
  ...crashing(),
  previous: { code, reason: 'Error', startedAt: ago(0.1 + seconds / 60), finishedAt: ago(0.1) },
});
const upFor = (seconds, fields = {}) => running({ state: { is: 'running', since: ago(seconds / 60) }, ...fields });

const CONNECTION_REFUSED = 'dial tcp 10.1.0.4:8080: connect: connection refused';
const NO_GRPC = 'timeout: failed to connect service "10.1.0.4:8080" within 1s: context deadline exceeded';
const NOT_HTTP = String.raw`HTTP/1.x transport connection broken: malformed HTTP response "\x00\x00\x06\x04"`;
const status = (code) => `HTTP probe failed with statuscode: ${code}`;
const http = probe('http', 8080);
const hasty = probe('grpc', 8080, { delaySeconds: 1, periodSeconds: 1, failureThreshold: 1 });

describe('a container that its liveness probe kills', () => {
  it.each([
    [
      'liveness-port',
      'port 9090, but it serves on port 8080',
      { liveness: probe('http', 9090) },
      CONNECTION_REFUSED,
      31,
    ],
    [
      'liveness-port',
      'port 9090',
      { liveness: probe('tcp', 9090), readiness: probe('tcp', 9090) },
      CONNECTION_REFUSED,
      31,
    ],
    ['liveness-protocol', 'serves gRPC', { liveness: http }, NOT_HTTP, 31],
    ['liveness-protocol', 'serves gRPC', { liveness: http, readiness: probe('grpc', 8080) }, status(400), 31],
    ['liveness-protocol', 'plain HTTP', { liveness: probe('grpc', 8080), readiness: http }, NO_GRPC, 31],
    ['liveness-protocol', 'plain HTTP', { liveness: probe('https', 8080) }, 'gave HTTP response to HTTPS client', 31],
    ['liveness-timing', 'initialDelaySeconds 1,', { liveness: hasty }, NO_GRPC, 3],
    ['liveness-timing', 'initialDelaySeconds 10', { liveness: http }, CONNECTION_REFUSED, 31],
    ['liveness-failing', 'refused', { liveness: http }, CONNECTION_REFUSED, 500],
    ['liveness-failing', '500', { liveness: probe('http', 9090) }, status(500), 31],
  ])('is %s, naming %s', async (cause, detail, probes, why, seconds) => {
    const finding = await firstFinding(cart(probes, ranFor(seconds)), { events: [failed('Liveness', why), kill()] });
    expect(finding).toMatchObject({ cause, rootCause: expect.stringContaining(detail) });
  });

  it.each([137, 143, 2, 0])('is known by when it ends, with no events and exit code %d', async (code) => {
    expect((await firstFinding(cart({ liveness: probe('grpc', 9090) }, ranFor(31, code)))).cause).toBe('liveness-port');
    expect((await firstFinding(cart({ liveness: hasty }, ranFor(3, code)))).cause).toBe('liveness-timing');
  });

  it('is not taken for a web server because it logs an http:// address', async () => {
    const extras = { events: [failed('Liveness', NO_GRPC), kill()], log: 'Now listening on: http://[::]:8080' };
    expect((await firstFinding(cart({ liveness: hasty }, ranFor(3)), extras)).cause).toBe('liveness-timing');
  });

  it('is a data store that is asked for HTTP', async () => {
    const objects = cart({ liveness: probe('http', 6379) }, ranFor(31), { ports: [{ port: 6379, protocol: 'TCP' }] });
    expect((await firstFinding(objects, { events: [failed('Liveness', 'EOF'), kill()] })).cause).toBe(
      'liveness-protocol',
    );
  });

  it('is found during its first grace period, while it is still Ready', async () => {
    const events = [failed('Liveness', CONNECTION_REFUSED), kill()];
    const finding = await firstFinding(cart({ liveness: probe('http', 9090) }, upFor(40)), { events });
    expect(finding.cause).toBe('liveness-port');
  });

  it('is not a program that crashes before the probe gives up', async () => {
    const extras = { events: [failed('Liveness', CONNECTION_REFUSED), kill()], log: 'panic: nil map' };
    expect((await firstFinding(cart({ liveness: probe('http', 9090) }, ranFor(12, 2)), extras)).cause).toBe(
      'app-error',
    );
  });

  it('is well again once it has outlived the kill', async () => {
    const recovered = upFor(200, { restarts: 1, previous: { code: 143, startedAt: ago(4), finishedAt: ago(3.4) } });
    const events = [failed('Liveness', CONNECTION_REFUSED, 3, 3.4), kill('liveness', 3.4)];
    expect(await listFindings(cart({ liveness: http }, recovered), { events })).toEqual([]);
  });

  it('blames the startup probe when that is the one', async () => {
    const events = [failed('Startup', CONNECTION_REFUSED), kill('startup')];
    const finding = await firstFinding(cart({ startup: http, liveness: hasty }, ranFor(31)), { events });
    expect(finding).toMatchObject({ cause: 'startup-probe-failing', rootCause: expect.stringContaining('40s') });
  });
});

describe('a container that runs and is not ready', () => {
  const unready = (seconds) => upFor(seconds, { ready: false });

  it.each([
    ['readiness-port', probe('http', 9090), 12, [failed('Readiness', CONNECTION_REFUSED, 1)]],
    ['readiness-port', probe('grpc', 9090), 55, []],
    ['readiness-protocol', http, 12, [failed('Readiness', NOT_HTTP, 1)]],
    ['readiness-failing', http, 12, [failed('Readiness', status(404), 1)]],
    ['readiness-failing', http, 55, [failed('Readiness', status(503))]],
    [undefined, http, 12, [failed('Readiness', status(503), 1)]],
    [undefined, http, 55, [failed('Readiness', CONNECTION_REFUSED)]],
    [undefined, probe('http', 9090), 5, []],
  ])('is %s (%#)', async (cause, readiness, seconds, events) => {
    expect((await firstFinding(cart({ readiness }, unready(seconds)), { events }))?.cause).toBe(cause);
  });

  it.each([
    [30, 'Waiting for the schema lock', undefined],
    [55, 'Waiting for the schema lock', 'readiness-failing'],
    [55, 'INFO loaded shard 7', undefined],
  ])('after %d seconds of repeating "%s" is %s', async (seconds, line, cause) => {
    const extras = { events: [failed('Readiness', CONNECTION_REFUSED)], log: `${line}\n`.repeat(5) };
    expect((await firstFinding(cart({ readiness: http }, unready(seconds)), extras))?.cause).toBe(cause);
  });

  it('lacks the command of its probe, which also timed out once', async () => {
    const events = [failed('Readiness', 'sh: curl: not found', 5, 0.2), failed('Readiness', 'command timed out', 1)];
    const { rootCause } = await firstFinding(cart({ readiness: probe('exec') }, unready(30)), { events });
    expect(rootCause).toContain('curl: not found');
  });

  it('may be starting on a port that only its settings name', async () => {
    const objects = cart({ readiness: probe('http', 9090) }, unready(30), { env: [{ name: 'PORT', value: '9090' }] });
    expect(await listFindings(objects, { events: [failed('Readiness', CONNECTION_REFUSED)] })).toEqual([]);
  });

  it('may be starting on a management port that it does not declare', async () => {
    const env = [{ name: 'MANAGEMENT_SERVER_PORT', value: '9090' }];
    const objects = cart({ readiness: probe('http', 9090) }, unready(30), { env });
    expect(await listFindings(objects, { events: [failed('Readiness', CONNECTION_REFUSED)] })).toEqual([]);
  });

  it('is probed with gRPC while its command starts a web server', async () => {
    const objects = cart({ readiness: probe('grpc', 8080) }, unready(15), { command: 'httpd -f -p 8080' });
    expect((await firstFinding(objects, { events: [failed('Readiness', NO_GRPC)] })).cause).toBe('readiness-protocol');
  });

  it('has a declared port that its log contradicts', async () => {
    const extras = { events: [failed('Readiness', CONNECTION_REFUSED)], log: 'listening on :3000' };
    expect((await firstFinding(cart({ readiness: http }, unready(55)), extras)).rootCause).toContain(
      'serves on port 3000',
    );
  });

  it('is rolled back when a revision moved the probe', async () => {
    const revision = (port) => ({ probes: { readiness: probe('http', port) }, image: `cart:${port - 79}` });
    const objects = deployment([
      { container: revision(80), pods: [running()] },
      { age: 1, container: revision(81), pods: [unready(55)] },
    ]);
    expect(await firstFinding(objects)).toMatchObject({ cause: 'readiness-port', fix: [{ type: 'rollback' }] });
  });
});
