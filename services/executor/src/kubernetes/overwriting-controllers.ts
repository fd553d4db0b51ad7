// Finds the controllers that will overwrite a change, and says what to change at their source instead.

import { isDeepStrictEqual } from 'node:util';
import type { Redact } from '@dod/observations';
import type { Action, ActionPreview } from '@dod/procedures';
import { composeText, joinTexts, type Language, type Text, text } from '@dod/runtime';
import { findHelmRelease, formatHelmRollbackCommand } from '../helm/release.ts';
import type { ActionContext } from './action-definition.ts';
import { findArgoApplicationName, suggestArgoSyncPause } from './argo-cd-applications.ts';
import { emptyListIfRefused } from './client.ts';
import { collectionApiPath, findControllerOwnerReference, type KubeObject } from './objects.ts';

type StoredOverwriter = ActionPreview['overwrittenBy'][number];
type Overwriter = Omit<StoredOverwriter, 'warning' | 'sourceChange'> & { warning: Text; sourceChange: Text };

const GIT_SOURCE = text('the Git source', 'Git 源');
const VALUES = text('the values', 'values 配置');

interface Manager {
  by: Overwriter['by'];
  /** Such as `Argo CD application shop`. */
  name: string;
  source: Text;
  when: Text;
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
  const flux = (group: string, kind: string, source: Text): Manager[] => {
    const [name, namespace] = ['name', 'namespace'].map((key) => labels[`${group}.toolkit.fluxcd.io/${key}`]);
    if (!name) return [];
    return [
      {
        by: 'flux',
        name: `Flux ${kind} ${namespace ? `${namespace}/` : ''}${name}`,
        source,
        when: text('when it next reconciles', '在下次调谐时'),
      },
    ];
  };
  const argo = (application: string, when: Text): Manager[] => [
    { by: 'argocd', name: `Argo CD application ${application}`, source: GIT_SOURCE, when, application },
  ];
  const tracked = findArgoApplicationName({ labels, annotations });
  const gitOps = [
    ...(tracked
      ? argo(tracked, text('at its next sync, or at once if it self-heals', '在下次同步时（若开启了自愈则立即）'))
      : []),
    ...flux('helm', 'HelmRelease', VALUES),
    ...flux('kustomize', 'Kustomization', GIT_SOURCE),
  ];
  if (gitOps.length > 0) return gitOps;

  // Helm annotates what it installs. A chart that Argo CD renders gets the chart's labels, and not this.
  const release = findHelmRelease({ namespace: home, annotations });
  if (release) {
    const [name, rollbackCommand] = [`Helm release ${release.name}`, formatHelmRollbackCommand(release)];
    return [{ by: 'helm', name, source: VALUES, when: text('at its next upgrade', '在下次升级时'), rollbackCommand }];
  }
  const instance = labels['app.kubernetes.io/instance'];
  return instance
    ? argo(
        instance,
        text(
          'at its next sync, if the label app.kubernetes.io/instance is its mark',
          '在下次同步时（若标签 app.kubernetes.io/instance 是它的标记）',
        ),
      )
    : [];
}

function describeEdits(diff: ActionPreview['diff']): Text {
  const fields = diff.filter(({ path }) => /^(?:spec|data)\./.test(path));
  return joinTexts(
    fields.map(({ path, after }) =>
      after === null
        ? text(`remove ${path}`, `删除 ${path}`)
        : text(`set ${path} to ${after}`, `将 ${path} 设为 ${after}`),
    ),
    text('; ', '；'),
  );
}

function describeSourceChange(action: Action, diff: ActionPreview['diff'], manager: Manager): Text {
  const { name, source, rollbackCommand } = manager;
  if (action.type === 'rollback' || action.type === 'helm_rollback')
    return rollbackCommand
      ? text(
          `Roll the release back too, with its configuration: ${rollbackCommand}`,
          `同时回滚该 release 及其配置：${rollbackCommand}`,
        )
      : text(
          `In ${source.en} of ${name}, revert the last change.`,
          `在 ${name} 的 ${source['zh-CN']}中撤销最近一次变更。`,
        );
  const edits = describeEdits(diff);
  // Which value a chart renders into a field is the chart's own choice.
  return source === VALUES
    ? composeText(
        (t) => `Change the values of ${name} so that its chart renders this: ${t(edits)}.`,
        (t) => `修改 ${name} 的 values，使 chart 渲染出如下结果：${t(edits)}。`,
      )
    : composeText(
        (t) => `In ${t(source)} of ${name}, ${t(edits)}.`,
        (t) => `在 ${name} 的 ${t(source)}中，${t(edits)}。`,
      );
}

function warnOfManager(action: Action, diff: ActionPreview['diff'], manager: Manager): Overwriter {
  const { by, name, when } = manager;
  if (action.type === 'restart') {
    const warning = text(
      `${name} manages this. It may drop the restart's annotation, which restarts the pods once more.`,
      `此对象由 ${name} 管理。它可能移除重启注解，使 Pod 再重启一次。`,
    );
    return { by, warning, sourceChange: text('None: a restart changes no setting.', '无需修改：重启不改变任何设置。') };
  }
  return {
    by,
    warning: text(`${name} will overwrite this ${when.en}.`, `${name} 会${when['zh-CN']}覆盖此变更。`),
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
  const bounds = [`spec.${min}`, ...(replicas > maxReplicas ? [`spec.${max}`] : [])];
  return {
    by: 'autoscaler',
    warning: text(
      `${name} keeps the replicas between ${minReplicas} and ${maxReplicas}, and will set them again.`,
      `${name} 将副本数保持在 ${minReplicas} 到 ${maxReplicas} 之间，会重新设置副本数。`,
    ),
    sourceChange: text(
      `In ${name}, set ${bounds.join(' and ')} to ${replicas}.`,
      `在 ${name} 中，将 ${bounds.join(' 和 ')} 设为 ${replicas}。`,
    ),
  };
}

function warnOfVpa(container: string, diff: ActionPreview['diff'], { metadata }: Autoscaler): Overwriter {
  const name = `VerticalPodAutoscaler ${metadata.name}`;
  return {
    by: 'autoscaler',
    warning: text(
      `${name} sets the resources of each new pod, and will override these.`,
      `${name} 会设置每个新 Pod 的资源，从而覆盖这些值。`,
    ),
    sourceChange: composeText(
      (t) =>
        `In ${name}, set minAllowed and maxAllowed in the policy for container ${container} to allow this: ${t(describeEdits(diff))}.`,
      (t) =>
        `在 ${name} 中，调整容器 ${container} 策略的 minAllowed 和 maxAllowed，以允许：${t(describeEdits(diff))}。`,
    ),
  };
}

export async function findOverwritingControllers(
  context: ActionContext<Action, KubeObject>,
  diff: ActionPreview['diff'],
  plan: Action[],
  redact: Redact,
  language: Language,
): Promise<StoredOverwriter[]> {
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
    const when = isPaused ? text('once its sync is resumed', '在恢复同步后') : manager.when;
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
  return found.map((one) => ({ ...one, warning: one.warning[language], sourceChange: one.sourceChange[language] }));
}
