import { createRedactor } from '@dod/observations';
import { expect, it } from '@jest/globals';
import { replayRecording } from '../recording/replay.ts';
import { KubectlError } from './client.ts';
import { createGatewayClusterSource } from './cluster-source.ts';
import { toKubectlCommandLine } from './request.ts';

const redact = createRedactor('key');
const DEFINITIONS = `NAME                           KIND          SCOPE        VERSIONS   SHORT
certificates.cert-manager.io   Certificate   Namespaced   v1         cert,certs
issuers.cert-manager.io        Issuer        Namespaced   v1         <none>
`;
const description = (name: string) => `Name:         ${name}
Namespace:    shop
API Version:  cert-manager.io/v1
Kind:         Certificate
Spec:
  Secret Name:  ${name}
  Values:
    Name:  planted
Status:
  Conditions:
    Status:  False
    Type:    Ready
Events:      <none>
`;
const CERTIFICATES = 'certificates.cert-manager.io';

/** Each output answers the commands that begin with its key. One that ends in an ellipsis was cut. */
function open(outputs: Record<string, string>) {
  const commands: string[] = [];
  const recorded = {};
  async function gateway(request) {
    const command = toKubectlCommandLine(request);
    commands.push(command);
    const [, text] = Object.entries({ 'get customres': DEFINITIONS, ...outputs }).find(([key]) =>
      command.startsWith(key),
    );
    if (text.startsWith('Error')) throw new KubectlError(text);
    return { text, isTruncated: text.endsWith('…') };
  }
  const onRead = (command, output) =>
    (recorded[command] = typeof output === 'string' ? output : JSON.stringify(output));
  const budget = new AbortController().signal;
  const source = createGatewayClusterSource(gateway, { redact, now: new Date(), budget, onRead });
  return { source, commands, replay: () => replayRecording({ kubectl: recorded }, redact, 'shop', new Date()).source };
}

const listAll = async ({ custom }: any) =>
  Promise.all((await custom.kinds()).map((kind) => custom.list(kind, 'shop').catch((error) => error)));

it('describes only the kinds that have objects, and records them without their data', async () => {
  const { source, commands, replay } = open({
    [`get ${CERTIFICATES},issuers`]: 'certificate.cert-manager.io/web\n',
    [`describe ${CERTIFICATES} -n shop`]: description('web'),
  });
  const expected = [
    {
      isComplete: true,
      resources: [{ name: 'web', spec: { secretName: 'web' }, status: { conditions: [{ status: 'False' }] } }],
    },
    { isComplete: true, resources: [] },
  ];
  expect(await listAll(source)).toMatchObject(expected);
  expect(commands).toHaveLength(3);
  const replayed = await listAll(replay());
  expect(replayed).toMatchObject(expected);
  expect(JSON.stringify(replayed)).not.toContain('planted');
});

it('reads past a forbidden kind and a cut, and says what it lost', async () => {
  const { source, replay } = open({
    [`get ${CERTIFICATES},issuers`]: 'Error from server (Forbidden): no issuers',
    'describe issuers': 'Error from server (Forbidden): no issuers',
    [`describe ${CERTIFICATES} -n shop`]: '…',
    [`get ${CERTIFICATES} -n shop`]: 'NAME   NAMESPACE\nweb    shop\nhuge   shop\n',
    [`describe ${CERTIFICATES} web`]: description('web'),
    [`describe ${CERTIFICATES} huge`]: '…',
  });
  const expected = [{ isComplete: false, resources: [{ name: 'web' }] }, { status: 403 }];
  expect(await listAll(source)).toMatchObject(expected);
  expect(await listAll(replay())).toMatchObject(expected);
  expect(source.listUnreadableOutputs('shop')).toMatchObject([{ command: `get ${CERTIFICATES} -n shop` }]);
});
