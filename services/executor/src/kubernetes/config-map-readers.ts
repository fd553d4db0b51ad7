// Finds the workloads that an `update_config` restarts.
import { describeTarget } from '@dod/procedures';
import { Refusal, type Text, text } from '@dod/runtime';
import type { ActionOfType } from './action-definition.ts';
import type { Rollout } from './actions/argo-rollout.ts';
import { emptyListIfRefused, type KubernetesClient } from './client.ts';
import { collectionApiPath, type KubeObject, type PodTemplate, type Workload } from './objects.ts';

const noReaderMessage = (name: string): Text =>
  text(
    `No running workload reads ${name}, so there is nothing to restart.`,
    `没有运行中的工作负载读取 ${name}，因此无可重启。`,
  );

function listConfigMapNames({ spec }: PodTemplate): (string | undefined)[] {
  const containers = [...(spec?.initContainers ?? []), ...(spec?.containers ?? [])];
  return [
    ...containers.flatMap(({ env, envFrom }) => [
      ...(env ?? []).map(({ valueFrom }) => valueFrom?.configMapKeyRef?.name),
      ...(envFrom ?? []).map(({ configMapRef }) => configMapRef?.name),
    ]),
    ...(spec?.volumes ?? []).flatMap((volume) =>
      [volume, ...(volume.projected?.sources ?? [])].map(({ configMap }) => configMap?.name),
    ),
  ];
}

/** A restart of each running workload that reads the ConfigMap, in a fixed order. Refuses if there is none. */
export async function listReaderRestarts(
  api: KubernetesClient,
  { target }: ActionOfType<'update_config'>,
): Promise<ActionOfType<'restart'>[]> {
  const { namespace } = target;
  const list = <T>(kind: string): Promise<T[]> => api.list<T>(collectionApiPath(kind, namespace));
  const [deployments, statefulSets, daemonSets, rollouts] = await Promise.all([
    list<Workload>('Deployment'),
    list<Workload>('StatefulSet'),
    list<Workload>('DaemonSet'),
    list<Rollout>('Rollout').catch(emptyListIfRefused),
  ]);
  const findTemplate = ({ template, workloadRef }: Rollout['spec']): PodTemplate =>
    (workloadRef ? deployments.find(({ metadata }) => metadata.name === workloadRef.name)?.spec.template : template) ??
    {};
  const isReader = ({ metadata, spec, status }: KubeObject & Pick<Rollout, 'spec'> & { status?: object }): boolean =>
    !metadata.deletionTimestamp &&
    spec.replicas !== 0 &&
    (status as Workload['status'])?.desiredNumberScheduled !== 0 &&
    listConfigMapNames(findTemplate(spec)).includes(target.name);
  const toRestarts = (
    kind: ActionOfType<'restart'>['target']['kind'],
    all: (Workload | Rollout)[],
  ): ActionOfType<'restart'>[] =>
    all
      .filter(isReader)
      .map(({ metadata }) => metadata.name)
      .sort()
      .map((name) => ({ type: 'restart', target: { kind, namespace, name } }));
  const restarts = [
    ...toRestarts('Deployment', deployments),
    ...toRestarts('StatefulSet', statefulSets),
    ...toRestarts('DaemonSet', daemonSets),
    ...toRestarts('Rollout', rollouts),
  ];
  if (restarts.length === 0) throw new Refusal('conflict', noReaderMessage(describeTarget(target)));
  return restarts;
}

/** The readers are among what is approved, so a plan lapses if one comes, goes, or is restarted by someone else. */
export const toReaderPriors = (
  readers: { action: ActionOfType<'restart'>; uid: string; priors: Record<string, string> }[],
): Record<string, string> =>
  Object.fromEntries(
    readers.map(({ action, uid, priors }) => [describeTarget(action.target), [uid, ...Object.values(priors)].join()]),
  );
