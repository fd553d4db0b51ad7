import { expect, it } from '@jest/globals';
import { ago, crashing, createSource, object, runInvestigation, running } from '../../testing/builders.ts';

const owner = { kind: 'StatefulSet', namespace: 'shop', name: 'db' };
const spec = (revision) => ({ containers: [{ name: 'db', role: 'main', image: `db:${revision}` }] });

/** Each pod is its revision and its status, from ordinal 0 up. Revision 2 is the current one. */
async function listCommands(...pods) {
  const objects = [
    object('StatefulSet', 'db', { desired: pods.length, ready: pods.length - 1, template: spec(2) }),
    ...[1, 2].map((number) =>
      object('ControllerRevision', `db-r${number}`, { owner, number, hash: `db-r${number}`, template: spec(number) }),
    ),
    ...pods.map(([revision, status], ordinal) =>
      object('Pod', `db-${ordinal}`, {
        owner,
        labels: { 'controller-revision-hash': `db-r${revision}` },
        createdAt: ago(30),
        phase: 'Running',
        ready: status.ready,
        spec: spec(revision),
        statuses: [{ name: 'db', ...status }],
      }),
    ),
  ];
  const { report } = await runInvestigation(createSource(objects, { log: 'FATAL bad option' }));
  expect(report.findings).toHaveLength(1);
  return report.recommendations.map(({ command }) => command);
}

const deletion = (pod) => expect.stringMatching(new RegExp(`delete pod.${pod}`));

it("advises deleting a StatefulSet's crashing pod that the corrected template cannot reach", async () => {
  expect((await listCommands([1, running()], [1, crashing()]))[0]).toEqual(deletion('db-1'));
});

it('does not when the pod already has the current template', async () => {
  expect(await listCommands([1, running()], [2, crashing()])).not.toContainEqual(deletion('db-1'));
});

it('does not when a partition may be holding the pod back', async () => {
  expect(await listCommands([1, crashing()], [2, running()])).not.toContainEqual(deletion('db-0'));
});
