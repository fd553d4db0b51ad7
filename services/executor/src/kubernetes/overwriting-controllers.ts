// Finds the controllers that will overwrite a change, and says what to change at their source instead.
import { isDeepStrictEqual } from 'node:util';
import type { Redact } from '@dod/observations';
import type { Action, ActionPreview } from '@dod/procedures';
import { findHelmRelease, formatHelmRollbackCommand } from '../helm/release.ts';
import type { ActionContext } from './action-definition.ts';
import { findArgoApplicationName, suggestArgoSyncPause } from './argo-cd-applications.ts';
import { emptyListIfRefused } from './client.ts';
import { collectionApiPath, findControllerOwnerReference, type KubeObject } from './objects.ts';

type Overwriter = ActionPreview['overwrittenBy'][number];

interface Manager {
  by: Overwriter['by'];
  /** Such as `Argo CD application shop`. */
  name: string;
  source: string;
  when: string;
  /** The name by which Argo CD tracks it. */
  application?: string;
  /** The command that takes it back to its previous revision. */
  rollbackCommand?: string;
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

function findManagers({ namespace: home = '', labels = {}, annotations = {} }: KubeObject['metadata']): Manager[] {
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
  const release = findHelmRelease({ namespace: home, annotations });
  if (release) {
    const [name, rollbackCommand] = [`Helm release ${release.name}`, formatHelmRollbackCommand(release)];
    return [{ by: 'helm', name, source: 'the values', when: 'at its next upgrade', rollbackCommand }];
  }
  const instance = labels['app.kubernetes.io/instance'];
  return instance ? argo(instance, 'at its next sync, if the label app.kubernetes.io/instance is its mark') : [];
}

function describeEdits(diff: ActionPreview['diff']): string {
  const fields = diff.filter(({ path }) => /^(?:spec|data)\./.test(path));
  return fields.map(({ path, after }) => (after === null ? `remove ${path}` : `set ${path} to ${after}`)).join('; ');
}

function describeSourceChange(action: Action, diff: ActionPreview['diff'], manager: Manager): string {
  const { name, source, rollbackCommand } = manager;
  if (action.type === 'rollback' || action.type === 'helm_rollback')
    return rollbackCommand
      ? `Roll the release back too, with its configuration: ${rollbackCommand}`
      : `In ${source} of ${name}, revert the last change.`;
  // Which value a chart renders into a field is the chart's own choice.
  return source === 'the values'
    ? `Change the values of ${name} so that its chart renders this: ${describeEdits(diff)}.`
    : `In ${source} of ${name}, ${describeEdits(diff)}.`;
}

function warnOfManager(action: Action, diff: ActionPreview['diff'], manager: Manager): Overwriter {
  const { by, name, when } = manager;
  if (action.type === 'restart') {
    const warning = `${name} manages this. It may drop the restart's annotation, which restarts the pods once more.`;
    return { by, warning, sourceChange: 'None: a restart changes no setting.' };
  }
  return {
    by,
    warning: `${name} will overwrite this ${when}.`,
    sourceChange: describeSourceChange(action, diff, manager),
  };
}

async function listAutoscalers(
  { api, action: { target } }: ActionContext<Action, KubeObject>,
  kind: string,
): Promise<Autoscaler[]> {
  const all = await api.list<Autoscaler>(collectionApiPath(kind, target.namespace)).catch(emptyListIfRefused);
  return all.filter(({ spec }) => {
    const scaled = spec.scaleTargetRef ?? spec.targetRef;
    return scaled?.kind === target.kind && scaled.name === target.name && spec.updatePolicy?.updateMode !== 'Off';
  });
}

function warnOfHpa(replicas: number, scaler: Autoscaler): Overwriter {
  const owner = findControllerOwnerReference(scaler);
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
  // No manager applies a status.
  if (action.type === 'abort_rollout') return [];
  const found: Overwriter[] = [];
  for (const manager of findManagers(live.metadata)) {
    if (manager.by === 'helm' && action.type === 'helm_rollback') continue;
    const isAtRisk = manager.application && action.type !== 'restart' && action.target.kind !== 'Application';
    const pause = isAtRisk
      ? await suggestArgoSyncPause(context.api, manager.application ?? '', action.target)
      : undefined;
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
