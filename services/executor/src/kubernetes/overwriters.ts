// Finds the controllers that will overwrite a change, and says what to change at their source instead.
import { isDeepStrictEqual } from 'node:util';
import type { Redact } from '@dod/observations';
import type { Action, Preview } from '@dod/procedures';
import type { Scene } from './action.ts';
import { noneIfRefused } from './api.ts';
import { pauseFor, trackedBy } from './argo.ts';
import { collectionPath, controllerOf, type KubeObject } from './objects.ts';

type Overwriter = Preview['overwrittenBy'][number];

interface Manager {
  by: Overwriter['by'];
  /** Such as `Argo CD application shop`. */
  name: string;
  source: string;
  when: string;
  /** The name by which Argo CD tracks it. */
  application?: string;
}

interface Autoscaler extends KubeObject {
  spec: {
    scaleTargetRef?: { kind: string; name: string };
    targetRef?: { kind: string; name: string };
    minReplicas?: number;
    maxReplicas?: number;
    updatePolicy?: { updateMode?: string };
  };
}

function managersOf({ labels = {}, annotations = {} }: KubeObject['metadata']): Manager[] {
  const flux = (group: string, kind: string, source: string): Manager[] => {
    const [name, namespace] = ['name', 'namespace'].map((key) => labels[`${group}.toolkit.fluxcd.io/${key}`]);
    if (!name) return [];
    return [
      {
        by: 'flux',
        name: `Flux ${kind} ${namespace ? `${namespace}/` : ''}${name}`,
        source,
        when: 'when it next reconciles',
      },
    ];
  };
  const argo = (application: string, when: string): Manager[] => [
    { by: 'argocd', name: `Argo CD application ${application}`, source: 'the Git source', when, application },
  ];
  const tracked = trackedBy({ labels, annotations });
  const gitOps = [
    ...(tracked ? argo(tracked, 'at its next sync, or at once if it self-heals') : []),
    ...flux('helm', 'HelmRelease', 'the values'),
    ...flux('kustomize', 'Kustomization', 'the Git source'),
  ];
  if (gitOps.length > 0) return gitOps;

  // Helm annotates what it installs. A chart that Argo CD renders gets the chart's labels, and not this.
  const release = annotations['meta.helm.sh/release-name'];
  if (release)
    return [{ by: 'helm', name: `Helm release ${release}`, source: 'the values', when: 'at its next upgrade' }];
  const instance = labels['app.kubernetes.io/instance'];
  return instance ? argo(instance, 'at its next sync, if the label app.kubernetes.io/instance is its mark') : [];
}

function edits(diff: Preview['diff']): string {
  const fields = diff.filter(({ path }) => /^(?:spec|data)\./.test(path));
  return fields.map(({ path, after }) => (after === null ? `remove ${path}` : `set ${path} to ${after}`)).join('; ');
}

function byManager(action: Action, diff: Preview['diff'], { by, name, source, when }: Manager): Overwriter {
  if (action.type === 'restart') {
    const warning = `${name} manages this. It may drop the restart's annotation, which restarts the pods once more.`;
    return { by, warning, sourceChange: 'None: a restart changes no setting.' };
  }
  const revert = action.type === 'rollback' ? 'revert the last change: ' : '';
  return {
    by,
    warning: `${name} will overwrite this ${when}.`,
    sourceChange: `In ${source} of ${name}, ${revert}${edits(diff)}.`,
  };
}

async function autoscalers(
  { api, action: { target } }: Scene<Action, KubeObject>,
  kind: string,
): Promise<Autoscaler[]> {
  const all = await api.list<Autoscaler>(collectionPath(kind, target.namespace)).catch(noneIfRefused);
  return all.filter(({ spec }) => {
    const scaled = spec.scaleTargetRef ?? spec.targetRef;
    return scaled?.kind === target.kind && scaled.name === target.name && spec.updatePolicy?.updateMode !== 'Off';
  });
}

function byHorizontal(replicas: number, scaler: Autoscaler): Overwriter {
  const owner = controllerOf(scaler);
  const keda = owner?.kind === 'ScaledObject';
  const name = keda ? `KEDA ScaledObject ${owner.name}` : `HorizontalPodAutoscaler ${scaler.metadata.name}`;
  const [min, max] = keda ? ['minReplicaCount', 'maxReplicaCount'] : ['minReplicas', 'maxReplicas'];
  const { minReplicas = 1, maxReplicas = Infinity } = scaler.spec;
  const bounds = [`spec.${min}`, ...(replicas > maxReplicas ? [`spec.${max}`] : [])].join(' and ');
  return {
    by: 'autoscaler',
    warning: `${name} keeps the replicas between ${minReplicas} and ${maxReplicas}, and will set them again.`,
    sourceChange: `In ${name}, set ${bounds} to ${replicas}.`,
  };
}

function byVertical(container: string, diff: Preview['diff'], { metadata }: Autoscaler): Overwriter {
  const name = `VerticalPodAutoscaler ${metadata.name}`;
  return {
    by: 'autoscaler',
    warning: `${name} sets the resources of each new pod, and will override these.`,
    sourceChange: `In ${name}, set minAllowed and maxAllowed in the policy for container ${container} to allow this: ${edits(diff)}.`,
  };
}

export async function overwritersOf(
  scene: Scene<Action, KubeObject>,
  diff: Preview['diff'],
  plan: Action[],
  redact: Redact,
): Promise<Overwriter[]> {
  const { action, live } = scene;
  // A pod only inherits the labels of its manager, and no manager restores a deleted pod.
  if (action.type === 'delete_pod') return [];
  const found: Overwriter[] = [];
  for (const manager of managersOf(live.metadata)) {
    const isAtRisk = manager.application && action.type !== 'restart' && action.target.kind !== 'Application';
    const pause = isAtRisk ? await pauseFor(scene.api, manager.application ?? '', action.target) : undefined;
    const isPaused = plan.some((other) => isDeepStrictEqual(other, pause));
    const when = isPaused ? 'once its sync is resumed' : manager.when;
    found.push({
      ...byManager(action, diff, { ...manager, name: redact(manager.name), when }),
      ...(pause && { pause }),
    });
  }
  if (action.type === 'scale') {
    found.push(
      ...(await autoscalers(scene, 'HorizontalPodAutoscaler')).map((one) => byHorizontal(action.replicas, one)),
    );
  } else if (action.type === 'set_resources') {
    found.push(
      ...(await autoscalers(scene, 'VerticalPodAutoscaler')).map((one) => byVertical(action.container, diff, one)),
    );
  }
  return found;
}
