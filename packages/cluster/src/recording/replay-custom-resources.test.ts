import { expect, it } from '@jest/globals';
import { pickCustomResourceFields } from '../api/convert/custom-resource.ts';
import { replayRecording } from './replay.ts';

const same = (text: string) => text;
const replay = (kubectl) => replayRecording({ kubectl }, same, 'shop', new Date()).source;

const POD = `apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2027-03-01T02:00:00Z"
  name: cart
  namespace: shop
spec:
  containers:
  - name: api
  dnsPolicy: None
  dnsConfig:
    nameservers:
    - 10.0.0.9
`;

it.each([POD, `\uFEFF${POD.replaceAll('\n', '\r\n')}\r\n`, `---\n${POD}---\n`])('reads YAML (%#)', async (text) => {
  const pods = await replay({ 'get pod cart -n shop -o yaml': text }).list('Pod', 'shop');
  expect(pods).toMatchObject([{ name: 'cart', spec: { dns: { policy: 'None', nameservers: ['10.0.0.9'] } } }]);
});

it('says that YAML is broken, without quoting it', async () => {
  const source = replay({ 'get pods -n shop -o yaml': 'items:\n- password: "hunter2\n' });
  await expect(source.list('Pod', 'shop')).rejects.toThrow(/^it is not the whole YAML of Kubernetes objects$/);
});

it('reads a described custom resource, and does not take it for all of its kind', async () => {
  const { custom } = replay({
    'describe certificate tls -n shop': `Name:         tls
Namespace:    shop
API Version:  cert-manager.io/v1
Kind:         Certificate
Spec:
  Issuer Ref:
    Name:       acme
  Secret Name:  tls
Status:
  Conditions:
    Message:  Not issued: yet
    Status:   False
    Type:     Ready
    Message:  Issuing
    Status:   True
    Type:     Issuing
`,
  });
  const [kind] = await custom.kinds();
  const status = { conditions: [{ type: 'Ready', message: 'Not issued: yet' }, { type: 'Issuing' }] };
  expect(await custom.list(kind, 'shop')).toMatchObject({
    isComplete: false,
    resources: [{ spec: { issuerRef: { name: 'acme' }, secretName: 'tls' }, status }],
  });
});

it("does not take an operator's kind for a built-in one of the same name", async () => {
  const items = [
    { apiVersion: 'serving.knative.dev/v1', kind: 'Service', metadata: { name: 'fn', namespace: 'shop' } },
  ];
  const source = replay({ 'get services.serving.knative.dev -n shop -o json': JSON.stringify({ items }) });
  expect(await source.list('Service', 'shop')).toBeUndefined();
  expect(await source.custom.kinds()).toMatchObject([{ group: 'serving.knative.dev' }]);
});

it('keeps no value of a custom resource but names and health', () => {
  const spec = { values: { name: 'hunter2' }, licence: 'hunter2', chartRef: { name: 'cart' } };
  const reduced = pickCustomResourceFields({ spec, status: { outputs: { key: 'hunter2' }, phase: 'Failed' } }, same);
  expect(reduced).toEqual({ spec: { chartRef: { name: 'cart' } }, status: { phase: 'Failed' } });
});
