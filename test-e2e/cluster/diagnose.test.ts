import { describe, expect, it } from '@jest/globals';
import { runDod } from '../harness/dod-command.ts';
import { inNamespace, kubeconfig, TEST_IMAGE, waitFor, workload } from '../lab/cluster.ts';

const PATIENCE_MS = 240_000;
const HOG = 'x=$(head -c 30000000 /dev/zero | tr "\\0" a); exec sleep 86400';
const CRASH = 'echo starting; echo "FATAL: cannot open postgres://app:hunter2@db/orders"; echo bye; exit 1';
const limit = (memory) => ({ resources: { limits: { memory } } });

async function diagnose(namespace, ...args) {
  const { code, stdout } = await runDod(['diagnose', '-n', namespace.name, '--json', ...args], {
    env: { KUBECONFIG: kubeconfig },
  });
  expect(code).toBe(0);
  return JSON.parse(stdout);
}

/** Real pods pass through several states on their way to a fault, so this waits until each workload has a finding. */
async function findingsFor(namespace, names) {
  return waitFor('a finding for each broken workload', async () => {
    const { findings } = await diagnose(namespace);
    const byName = Object.fromEntries(findings.map((finding) => [finding.resource.name, finding]));
    return names.every((name) => byName[name]) ? byName : undefined;
  });
}

describe('dod diagnose on a real cluster', () => {
  it(
    'names why each workload cannot run, offers no fix for a first revision, and leaves the healthy one alone',
    () =>
      inNamespace(async (namespace) => {
        const broken = {
          'image-not-found': { container: { image: TEST_IMAGE.replace(/:[^:/]+$/, ':no-such-tag') } },
          'image-invalid': { container: { image: 'App::1' } },
          'start-failed': { container: { command: ['/bin/server'] } },
          'exits-immediately': { script: 'echo done' },
          'secret-missing': { container: { envFrom: [{ secretRef: { name: 'db' } }] } },
          'config-missing': {
            container: { volumeMounts: [{ name: 'settings', mountPath: '/settings' }] },
            pod: { volumes: [{ name: 'settings', configMap: { name: 'settings' } }] },
          },
          'app-error': {
            pod: { initContainers: [{ name: 'migrate', image: TEST_IMAGE, command: ['sh', '-c', CRASH] }] },
          },
        };
        await namespace.apply(
          workload('healthy'),
          ...Object.entries(broken).map(([name, options]) => workload(name, options)),
        );
        await namespace.rolledOut('deployment/healthy');

        const findings = await findingsFor(namespace, Object.keys(broken));
        expect(Object.keys(findings).sort()).toEqual(Object.keys(broken).sort());
        for (const cause of Object.keys(broken)) {
          expect(findings[cause]).toMatchObject({ cause, fix: [], outage: true });
          expect(findings[cause].evidence).not.toEqual([]);
        }
        expect(findings['app-error'].rootCause).toContain('Init container migrate');
        expect(await diagnose(namespace, 'deploy/healthy')).toMatchObject({ status: 'completed', findings: [] });
      }),
    PATIENCE_MS,
  );

  it(
    'traces a fault to the rollout that brought it, for each kind of workload',
    () =>
      inNamespace(async (namespace) => {
        const kinds = ['Deployment', 'StatefulSet', 'DaemonSet'] as const;
        const recreate = { spec: { strategy: { type: 'Recreate' } } };
        const all = (script?) =>
          kinds.map((kind) => workload(kind.toLowerCase(), { kind, script, ...(kind === 'Deployment' && recreate) }));
        await namespace.apply(...all(), workload('hog', { script: HOG, container: limit('256Mi') }));
        await Promise.all(
          [...kinds.map((kind) => `${kind}/${kind}`.toLowerCase()), 'deployment/hog'].map(namespace.rolledOut),
        );
        await namespace.apply(...all(CRASH), workload('hog', { script: HOG, container: limit('20Mi') }));

        const names = kinds.map((kind) => kind.toLowerCase());
        await Promise.all(
          [...names, 'hog'].map((name) => namespace.podWhere(name, (status) => status.restartCount > 0)),
        );
        const findings = await findingsFor(namespace, [...names, 'hog']);
        for (const kind of kinds) {
          const finding = findings[kind.toLowerCase()];
          expect(finding).toMatchObject({
            cause: 'app-error',
            fix: [{ type: 'rollback', target: { kind }, toRevision: 1 }],
          });
          expect(finding.rootCause).toMatch(/FATAL: cannot open postgres.*revision 2/);
        }
        expect(findings.hog).toMatchObject({
          cause: 'oom-killed',
          fix: [{ type: 'set_resources', limits: { memory: '256Mi' } }],
        });
        expect(JSON.stringify(findings)).not.toContain('hunter2');
      }),
    PATIENCE_MS,
  );
});
