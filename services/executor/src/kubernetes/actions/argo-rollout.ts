// The actions on an Argo Rollout, each written as Argo's own plug-in for kubectl writes it.
import { describeTarget } from '@dod/procedures';
import { Refusal, text } from '@dod/runtime';
import type { TargetHealth } from '../../engine/action-step.ts';
import type { ActionContext, ActionOfType, HealthBaseline, KubernetesActionDefinition } from '../action-definition.ts';
import {
  collectionApiPath,
  findControllerOwnerReference,
  hashValue,
  type KubeObject,
  objectApiPath,
  type PodTemplate,
  type Workload,
} from '../objects.ts';
import { countRestartsByPod, evaluatePodHealth, isPodActive, type Pod } from '../pod-health.ts';
import { changeReplicas, wantsNoPodsMessage } from '../workload-rollout.ts';

const HASH_LABEL = 'rollouts-pod-template-hash';
const REVISION_ANNOTATION = 'rollout.argoproj.io/revision';

export interface Rollout extends KubeObject {
  spec: {
    replicas?: number;
    restartAt?: string;
    paused?: boolean;
    template?: PodTemplate;
    workloadRef?: { kind: string; name: string };
  };
  status?: {
    abort?: boolean;
    phase?: string;
    stableRS?: string;
    currentPodHash?: string;
    /** Unlike that of other kinds, it is a string. */
    observedGeneration?: string;
  };
}

type Context = ActionContext<ActionOfType<'abort_rollout' | 'undo_rollout' | 'restart' | 'scale'>, Rollout>;

const getHash = ({ metadata }: KubeObject): string | undefined => metadata.labels?.[HASH_LABEL];
const getRevision = ({ metadata }: Workload): number => Number(metadata.annotations?.[REVISION_ANNOTATION] ?? 0);

/** Its ReplicaSets, the present one first, and their pods. It may have no selector of its own, so they are found by owner. */
async function listOwned({ api, live }: Context): Promise<{ sets: Workload[]; pods: Pod[] }> {
  const { namespace, uid } = live.metadata;
  const [allSets, allPods] = await Promise.all([
    api.list<Workload>(collectionApiPath('ReplicaSet', namespace)),
    api.list<Pod>(collectionApiPath('Pod', namespace), HASH_LABEL),
  ]);
  const sets = allSets.filter((set) => findControllerOwnerReference(set)?.uid === uid);
  const owners = new Set(sets.map(({ metadata }): string | undefined => metadata.uid));
  return {
    sets: sets.sort((one, other) => getRevision(other) - getRevision(one)),
    pods: allPods.filter((pod) => isPodActive(pod) && owners.has(findControllerOwnerReference(pod)?.uid)),
  };
}

async function checkPods(context: Context, hash: string | undefined, baseline: HealthBaseline): Promise<TargetHealth> {
  const { pods } = await listOwned(context);
  const current = pods.filter((pod) => getHash(pod) === hash);
  const outdated = pods.filter((pod) => getHash(pod) !== hash);
  const name = describeTarget(context.action.target);
  return evaluatePodHealth({ name, desired: context.live.spec.replicas ?? 1, current, outdated }, baseline);
}

const reportUnnoticed = (name: string): TargetHealth => ({
  state: 'unnoticed',
  reason: text(`Argo Rollouts has not taken up the change to ${name}.`, `Argo Rollouts 尚未处理 ${name} 的变更。`),
});

const isObserved = ({ metadata, status }: Rollout): boolean =>
  !(Number(status?.observedGeneration ?? 0) < (metadata.generation ?? 0));

/** Part-way through an update, pods of both revisions serve, and there may be more of them than `replicas`. */
async function checkAllPods(context: Context, baseline: HealthBaseline, startedSince = 0): Promise<TargetHealth> {
  const { spec, status } = context.live;
  const name = describeTarget(context.action.target);
  if (!isObserved(context.live)) return reportUnnoticed(name);
  const { sets, pods } = await listOwned(context);
  const wanted = sets.reduce((sum, set) => sum + (set.spec.replicas ?? 0), 0);
  const desired = Math.max(spec.replicas ?? 1, status?.stableRS === status?.currentPodHash ? 0 : wanted);
  const isOutdated = ({ metadata }: Pod): boolean => Date.parse(String(metadata.creationTimestamp)) < startedSince;
  const current = pods.filter((pod) => !isOutdated(pod));
  return evaluatePodHealth({ name, desired, current, outdated: pods.filter(isOutdated) }, baseline);
}

export const restartRolloutAction: KubernetesActionDefinition<ActionOfType<'restart'>, Rollout> = {
  idempotent: false,
  fields: (_action, { spec }) => ({ 'spec.restartAt': spec.restartAt ?? '' }),

  async change(context, at) {
    const { live, action } = context;
    const { pods } = await listOwned(context);
    if (live.spec.replicas === 0) throw new Refusal('conflict', wantsNoPodsMessage(describeTarget(action.target)));
    // Kubernetes keeps times in whole seconds.
    const restartAt = at.toISOString().replace(/\.\d+/, '');
    const onlyPod = {
      path: text('Its only pod', '唯一的 Pod'),
      before: text('serving', '正在提供服务'),
      after: text('evicted before its replacement starts', '在替代的 Pod 启动之前被驱逐'),
    };
    return {
      desired: { ...live, spec: { ...live.spec, restartAt } },
      baseline: { restarts: countRestartsByPod(pods) },
      reduces: false,
      consequences: pods.length === 1 ? [onlyPod] : [],
    };
  },

  check: (context, baseline) => checkAllPods(context, baseline, Date.parse(context.live.spec.restartAt ?? '')),
};

export const scaleRolloutAction: KubernetesActionDefinition<ActionOfType<'scale'>, Rollout> = {
  idempotent: true,
  fields: (_action, { spec }) => ({ 'spec.replicas': String(spec.replicas ?? 1) }),
  change: async (context) => changeReplicas(context, (await listOwned(context)).pods),
  check: (context, baseline) => checkAllPods(context, baseline),
};

export const abortRolloutAction: KubernetesActionDefinition<ActionOfType<'abort_rollout'>, Rollout> = {
  idempotent: true,
  // With the hash among them, an approval does not carry over to a later update.
  fields: (_action, { status }) => ({
    'status.abort': String(status?.abort ?? false),
    'status.currentPodHash': status?.currentPodHash ?? '',
  }),

  async change(context) {
    const { api, action, live } = context;
    const name = describeTarget(action.target);
    const { abort, stableRS, currentPodHash } = live.status ?? {};
    if (abort)
      throw new Refusal('conflict', text(`The update of ${name} is already aborted.`, `${name} 的更新已经中止。`));
    if (!stableRS || stableRS === currentPodHash)
      throw new Refusal(
        'conflict',
        text(
          `${name} is not part-way from a stable revision to a new one, so there is nothing to abort.`,
          `${name} 没有正在从稳定版本进行的更新，无需中止。`,
        ),
      );
    const [{ pods }, hasSubresource] = await Promise.all([
      listOwned(context),
      api.get(`${objectApiPath(action.target)}/status`),
    ]);
    return {
      desired: { ...live, status: { ...live.status, abort: true } },
      ...(hasSubresource !== undefined && { subresource: 'status' }),
      baseline: { restarts: countRestartsByPod(pods) },
      reduces: false,
      consequences: [
        { path: 'status.abort', before: 'false', after: 'true' },
        {
          path: text('Pods that serve', '提供服务的 Pod'),
          before: text(`updating from ${stableRS} to ${currentPodHash}`, `正从 ${stableRS} 更新到 ${currentPodHash}`),
          after: text(
            `${stableRS} only. The Rollout stays Degraded until its spec is changed`,
            `只有 ${stableRS}。在修改 spec 之前，Rollout 将保持 Degraded`,
          ),
        },
      ],
    };
  },

  check: (context, baseline) => checkPods(context, context.live.status?.stableRS, baseline),
};

export const undoRolloutAction: KubernetesActionDefinition<ActionOfType<'undo_rollout'>, Rollout> = {
  idempotent: true,
  fields: (_action, { spec }) => ({ 'spec.template': hashValue(spec.template ?? null) }),

  async change(context) {
    const { action, live } = context;
    const name = describeTarget(action.target);
    const { workloadRef, paused } = live.spec;
    if (workloadRef) {
      const source = `${workloadRef.kind} ${workloadRef.name}`;
      throw new Refusal(
        'conflict',
        text(
          `${name} takes its template from ${source}. Change it there.`,
          `${name} 的模板来自 ${source}，请在那里修改。`,
        ),
      );
    }
    if (paused)
      throw new Refusal(
        'conflict',
        text(`${name} is paused. Resume it or abort its update.`, `${name} 已暂停。请先恢复，或中止其更新。`),
      );
    const { sets, pods } = await listOwned(context);
    const [present] = sets;
    const wanted = sets.find((set) => getRevision(set) === action.toRevision);
    if (!present || !wanted || wanted === present) {
      const kept = sets.slice(1).map(getRevision).join(', ');
      throw new Refusal(
        'not_found',
        text(
          `${name} has no earlier revision ${action.toRevision}. It keeps: ${kept || 'none'}.`,
          `${name} 没有较早的版本 ${action.toRevision}。现有版本：${kept || '无'}。`,
        ),
      );
    }
    const template = structuredClone(wanted.spec.template);
    const hash = template.metadata?.labels?.[HASH_LABEL];
    delete template.metadata?.labels?.[HASH_LABEL];
    const runsSteps = {
      path: text('Steps of the update', '更新的各个步骤'),
      before: null,
      after: text(
        'run again, unless its rollbackWindow covers this revision',
        '重新执行，除非 rollbackWindow 包含此版本',
      ),
    };
    return {
      desired: { ...live, spec: { ...live.spec, template } },
      baseline: { restarts: countRestartsByPod(pods) },
      reduces: false,
      undo: { ...action, toRevision: getRevision(present) },
      consequences: hash === live.status?.stableRS ? [] : [runsSteps],
    };
  },

  async check(context, baseline) {
    const { status = {} } = context.live;
    const name = describeTarget(context.action.target);
    if (status.abort || !isObserved(context.live)) return reportUnnoticed(name);
    const health = await checkPods(context, status.currentPodHash, baseline);
    const { phase = 'Progressing' } = status;
    return health.state === 'broken' || phase === 'Healthy'
      ? health
      : {
          state: 'pending',
          reason: text(
            `${name} is ${phase}. ${health.reason.en}`,
            `${name} 处于 ${phase} 状态。${health.reason['zh-CN']}`,
          ),
        };
  },
};
