// Finds the controllers that will overwrite a change, and says what to change at their source instead.
import { isDeepStrictEqual } from 'node:util';
import type { Redact } from '@dod/observations';
import type { Action, ActionPreview } from '@dod/procedures';
import type { ActionContext } from './action.ts';
import { findArgoApplicationName, suggestSyncPause } from './argo.ts';
import { emptyIfRefused } from './client.ts';
import { collectionPath, findController, type KubeObject } from './objects.ts';

type Overwriter = ActionPreview['overwrittenBy'][number];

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

function findManagers({ labels = {}, annotations = {} }: KubeObject['metadata']): Manager[] {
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
  const tracked = findArgoApplicationName({ labels, annotations });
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

function describeEdits(diff: ActionPreview['diff']): string {
  const fields = diff.filter(({ path }) => /^(?:spec|data)\./.test(path));
  return fields.map(({ path, after }) => (after === null ? `remove ${path}` : `set ${path} to ${after}`)).join('; ');
}

function warnOfManager(action: Action, diff: ActionPreview['diff'], { by, name, source, when }: Manager): Overwriter {
  if (action.type === 'restart') {
    const warning = `${name} manages this. It may drop the restart's annotation, which restarts the pods once more.`;
    return { by, warning, sourceChange: 'None: a restart changes no setting.' };
  }
  const revert = action.type === 'rollback' ? 'revert the last change: ' : '';
  return {
    by,
    warning: `${name} will overwrite this ${when}.`,
    sourceChange: `In ${source} of ${name}, ${revert}${describeEdits(diff)}.`,
  };
}

async function listAutoscalers(
  { api, action: { target } }: ActionContext<Action, KubeObject>,
  kind: string,
): Promise<Autoscaler[]> {
  const all = await api.list<Autoscaler>(collectionPath(kind, target.namespace)).catch(emptyIfRefused);
  return all.filter(({ spec }) => {
    const scaled = spec.scaleTargetRef ?? spec.targetRef;
    return scaled?.kind === target.kind && scaled.name === target.name && spec.updatePolicy?.updateMode !== 'Off';
  });
}

function warnOfHpa(replicas: number, scaler: Autoscaler): Overwriter {
  const owner = findController(scaler);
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

function warnOfVpa(container: string, diff: ActionPreview['diff'], { metadata }: Autoscaler): Overwriter {
  const name = `VerticalPodAutoscaler ${metadata.name}`;
  return {
    by: 'autoscaler',
    warning: `${name} sets the resources of each new pod, and will override these.`,
    sourceChange: `In ${name}, set minAllowed and maxAllowed in the policy for container ${container} to allow this: ${describeEdits(diff)}.`,
  };
}

export async function findOverwritingControllers(
  context: ActionContext<Action, KubeObject>,
  diff: ActionPreview['diff'],
  plan: Action[],
  redact: Redact,
): Promise<Overwriter[]> {
  const { action, live } = context;
  // A pod only inherits the labels of its manager, and no manager restores a deleted pod.
  if (action.type === 'delete_pod') return [];
  const found: Overwriter[] = [];
  for (const manager of findManagers(live.metadata)) {
    const isAtRisk = manager.application && action.type !== 'restart' && action.target.kind !== 'Application';
    const pause = isAtRisk ? await suggestSyncPause(context.api, manager.application ?? '', action.target) : undefined;
    const isPaused = plan.some((other) => isDeepStrictEqual(other, pause));
    const when = isPaused ? 'once its sync is resumed' : manager.when;
    found.push({
      ...warnOfManager(action, diff, { ...manager, name: redact(manager.name), when }),
      ...(pause && { pause }),
    });
  }
  if (action.type === 'scale') {
    found.push(
      ...(await listAutoscalers(context, 'HorizontalPodAutoscaler')).map((one) => warnOfHpa(action.replicas, one)),
    );
  } else if (action.type === 'set_resources') {
    found.push(
      ...(await listAutoscalers(context, 'VerticalPodAutoscaler')).map((one) => warnOfVpa(action.container, diff, one)),
    );
  }
  return found;
}
