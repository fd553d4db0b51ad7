import { replayRecording } from '@dod/cluster';
import { expect, it } from '@jest/globals';
import { crashing, createSource, deployment, NOW, runInvestigation, running } from '../testing/builders.ts';

/** Two revisions that differ only in a checksum. `owners` are the applications that the cluster holds. */
async function diagnose(release: object | undefined, owners: any[] = []) {
  const container = { envFrom: [{ kind: 'ConfigMap', name: 'settings' }] };
  const revisions = [
    { container, pods: [running()] },
    { age: 5, container, pods: [crashing()] },
  ];
  const objects = deployment(revisions, { release });
  for (const one of objects.filter(({ kind }) => kind === 'ReplicaSet'))
    one.template = { ...one.template, checksums: { 'checksum/config': `#000${one.number}` } };
  const kubectl = {
    [`get ${owners[0]?.kind.toLowerCase() ?? 'application'} -A -o json`]: JSON.stringify({ items: owners }),
  };
  const { custom } = replayRecording({ kubectl, capturedAt: NOW.toISOString() }, (text) => text, 'shop', NOW).source;
  const log = 'FATAL bad value for MODE';
  return (await runInvestigation({ ...createSource(objects, { log, previousLog: log }), custom })).report;
}

it.each([
  [{ tool: 'helm', name: 'shop', namespace: 'shop' }, [{ type: 'helm_rollback' }], 'helm rollback shop -n shop'],
  [undefined, [], 'kubectl edit configmap/settings -n shop'],
])('takes a changed checksum alone for a change of configuration, in the release %j', async (release, fix, command) => {
  const { findings, recommendations } = await diagnose(release);
  expect(findings).toMatchObject([{ fix, rootCause: expect.stringContaining('ConfigMap settings') }]);
  expect(recommendations[0].command).toBe(command);
});

const [good, bad] = ['a', 'b'].map((digit) => digit.repeat(40));
const owner =
  (apiVersion: string, kind: string) =>
  (status: object, namespace = 'gitops') => ({
    apiVersion,
    kind,
    metadata: { name: 'shop', namespace },
    status,
  });
const application = owner('argoproj.io/v1alpha1', 'Application');
const kustomization = owner('kustomize.toolkit.fluxcd.io/v1', 'Kustomization');
const history = (...revisions: string[]) => revisions.map((revision) => ({ revision }));
const BOTH = 'revision bbbbbbbbbbbb, after aaaaaaaaaaaa';
const NEITHER = 'Revert the latest commit';

it.each([
  ['argocd', [application({ history: history(good, bad, bad) })], BOTH],
  ['argocd', [application({ history: history(good), operationState: { syncResult: { revision: bad } } })], BOTH],
  ['argocd', [application({ history: history('1.2.0', '1.3.0') })], NEITHER],
  ['argocd', [application({ history: history(bad) }), application({ history: history(good) }, 'other')], NEITHER],
  ['argocd', [], NEITHER],
  ['flux-kustomize', [kustomization({ lastAppliedRevision: `main@sha1:${bad}` })], 'revision bbbbbbbbbbbb.'],
  [
    'flux-kustomize',
    [kustomization({ lastAppliedRevision: `main@sha1:${good}`, lastAttemptedRevision: `main@sha1:${bad}` })],
    BOTH,
  ],
])('names the Git revision of %s where the cluster shows it (%#)', async (tool, owners, expected) => {
  const { findings, recommendations } = await diagnose({ tool, name: 'shop' }, owners);
  expect(findings).toMatchObject([{ fix: [] }]);
  expect(recommendations[0].action).toContain(expected);
});
