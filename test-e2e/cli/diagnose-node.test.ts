import { expect, it } from '@jest/globals';
import { runDod } from '../harness/index.ts';
import { startKubernetes } from '../stand-ins/kubernetes.ts';

it("reads only a node's own pods when asked about it", async () => {
  const cluster = await startKubernetes();
  const conditions = [
    { type: 'Ready', status: 'Unknown', reason: 'NodeStatusUnknown', message: 'Kubelet stopped posting node status.' },
  ];
  cluster.put({ apiVersion: 'v1', kind: 'Node', metadata: { name: 'lost' }, spec: {}, status: { conditions } });
  await runDod(['diagnose', '--json', 'node/lost'], { env: { KUBECONFIG: cluster.kubeconfig } }).finally(() =>
    cluster.stop(),
  );
  const reads = cluster.requests.filter(({ path }) => path.endsWith('/pods'));
  expect(reads.map(({ query }) => query.get('fieldSelector'))).toEqual(['spec.nodeName=lost']);
});
