import { createRedactor } from '@dod/observations';
import { expect, it } from '@jest/globals';
import { toPod } from './pod.ts';

const redact = createRedactor('key');
const container = {
  name: 'app',
  env: [{ name: 'MODE', value: 'fast' }],
  volumeMounts: [{ name: 'a', mountPath: '/a' }],
};
const buildPod = (own = {}, spec = {}) => ({
  metadata: { name: 'cart' },
  spec: { containers: [{ ...container, ...own }], volumes: [{ name: 'a', emptyDir: {} }], ...spec },
});
const previous = { raw: buildPod(), converted: toPod(buildPod(), redact) };

it.each([
  ['a value', buildPod({ env: [{ name: 'MODE', value: 'slow' }] })],
  ['one more field', buildPod({ image: 'cart:2' })],
  ['one field less', buildPod({ env: undefined })],
  ['its mounts', buildPod({ volumeMounts: [{ name: 'b', mountPath: '/a' }] })],
  ['its volumes', buildPod({}, { volumes: [{ name: 'a', secret: { secretName: 'b' } }] })],
  ['the user of the whole pod', buildPod({}, { securityContext: { runAsUser: 7 } })],
])('takes nothing wrong from the pod before it, when they differ in %s', (_, raw) => {
  expect(toPod(raw, redact, previous).spec).toEqual(toPod(raw, redact).spec);
  expect(toPod(raw, redact).spec).not.toEqual(previous.converted.spec);
});

it('shares the variables of a replica, whose mounts differ', () => {
  const { spec } = toPod(buildPod({ volumeMounts: [] }), redact, previous);
  expect(spec!.containers[0]!.env).toBe(previous.converted.spec!.containers[0]!.env);
});
