import type { Autoscaler, ObjectRef, Pod, StatusCondition } from '@dod/cluster';
import { composeText, type Text, text } from '@dod/runtime';
import type { WorkloadController } from '../types/index.ts';
import { truncateEnd, truncateError } from './format.ts';

const formatScaleTarget = ({ target }: Autoscaler): string => (target ? ` ${target.kind} ${target.name}` : '');

export function autoscalerCannotScaleMessage(
  autoscaler: Autoscaler,
  { reason, message = '' }: StatusCondition,
  bare: { container: string; resource: string } | undefined,
): Text {
  const reported = truncateEnd(message.replace(/^the HPA (?:controller )?was /, ''), 190);
  return text(
    `Autoscaler ${autoscaler.name} cannot scale${formatScaleTarget(autoscaler)} (${reason}): ${reported}.${bare ? ` Container ${bare.container} has no ${bare.resource} request.` : ''}`,
    `自动扩缩容器 ${autoscaler.name} 无法扩缩${formatScaleTarget(autoscaler)}（${reason}）：${reported}。${bare ? `容器 ${bare.container} 未设置 ${bare.resource} 请求。` : ''}`,
  );
}

export const autoscalerAtMaxMessage = (autoscaler: Autoscaler): Text =>
  text(
    `Autoscaler ${autoscaler.name} needs to scale${formatScaleTarget(autoscaler)} further, and is held at its maxReplicas of ${autoscaler.maxReplicas}.`,
    `自动扩缩容器 ${autoscaler.name} 需要继续扩容${formatScaleTarget(autoscaler)}，但已达到 maxReplicas ${autoscaler.maxReplicas}。`,
  );

export const RAISE_MAX_REPLICAS_ADVICE = text(
  'Raise maxReplicas, or find what drives the load',
  '调大 maxReplicas，或找出负载升高的原因',
);
export const CHECK_AUTOSCALER_ADVICE = text(
  'Check that its target exists, that the containers have requests, and that the metrics API answers',
  '确认其目标存在、容器设置了资源请求，且指标 API 可用',
);

const truncateLine = (line: string): string => truncateError(line, 240);

export const CRASH_FAULT_LABEL = text('A program that crashes or exits by itself', '程序自行崩溃或退出');

function describeLastLine(line: string | undefined): Text {
  if (line === undefined) return text('', '');
  return text(`; its log ends with "${truncateLine(line)}"`, `，日志的结尾是“${truncateLine(line)}”`);
}

export function containerCrashesMessage(
  who: Text,
  code: number | undefined,
  line: string | undefined,
  isFatal: boolean,
): Text {
  const how =
    code === undefined
      ? text('keeps crashing', '反复崩溃')
      : text(`crashes with exit code ${code}`, `崩溃，退出码为 ${code}`);
  const reported = truncateLine(line ?? '');
  const why = isFatal ? text(`: "${reported}"`, `：“${reported}”`) : describeLastLine(line);
  return composeText(
    (t) => `${t(who)} ${t(how)}${t(why)}.`,
    (t) => `${t(who)}${t(how)}${t(why)}。`,
  );
}

export const wasConnectingToMessage = (address: string): Text =>
  text(`It was connecting to ${address}.`, `它当时正在连接 ${address}。`);

export const setByServiceLinkMessage = (variable: string, service: string): Text =>
  text(
    `Kubernetes sets ${variable} to that URL, because a Service is named ${service}.`,
    `Kubernetes 把 ${variable} 设成了该 URL，因为存在名为 ${service} 的 Service。`,
  );
export const adviseDisableServiceLinks = (variable: string): Text =>
  text(
    `Set enableServiceLinks: false in the pod template, or set ${variable} yourself`,
    `在 Pod 模板中设置 enableServiceLinks: false，或自行设置 ${variable}`,
  );

export const heapExceedsLimitMessage = (setting: string): Text =>
  text(
    `Its heap alone may grow to the limit or past it (${setting}).`,
    `仅其堆内存就可能达到或超过该上限（${setting}）。`,
  );

export const podTemplateAlreadyChangedMessage = (pod: string): Text =>
  text(
    `The template has changed since, but the StatefulSet waits for ${pod} instead of replacing it.`,
    `模板此后已被修改，但 StatefulSet 仍在等待 ${pod}，不会替换它。`,
  );
export const adviseDeleteOutdatedPod = (pod: string): Text =>
  text(`Delete ${pod}, so that it is made again from the present template`, `删除 ${pod}，使其按当前模板重建`);

export const exitsCleanlyMessage = (who: Text, line: string | undefined): Text =>
  composeText(
    (t) =>
      `${t(who)} exits with code 0 instead of staying up, so it is restarted again and again${t(describeLastLine(line))}.`,
    (t) => `${t(who)}没有持续运行，而是以退出码 0 结束，因此被反复重启${t(describeLastLine(line))}。`,
  );

export const killedBySignalMessage = (who: Text, signal: string, code: number | undefined): Text =>
  composeText(
    (t) => `${t(who)} is ended by ${signal} (exit code ${code}), which the runtime does not put down to memory.`,
    (t) => `${t(who)}被 ${signal} 终止（退出码 ${code}），容器运行时未将其归因于内存不足。`,
  );

export const READ_CRASH_LOG_ADVICE = text(
  'Read the log of the run that crashed, and fix what it reports',
  '查看崩溃那次运行的日志，并修复其中报告的问题',
);
export const FIND_SIGNAL_SENDER_ADVICE = text(
  "Find what sends the signal, in the container's log and the node's kernel log",
  '查看容器日志和节点内核日志，找出信号的来源',
);
export const RUN_IN_FOREGROUND_ADVICE = text(
  'Make the command stay in the foreground, or run it as a Job if it is meant to finish',
  '让命令保持在前台运行；如果它本应结束，请改用 Job',
);

export const pdbWouldBlockDrainMessage = (
  budget: string,
  setting: string,
  { kind, name }: ObjectRef,
  pods: number,
): Text =>
  text(
    `PodDisruptionBudget ${budget} can never allow an eviction, so it blocks every drain: it sets ${setting} for the ${pods} ${pods === 1 ? 'pod' : 'pods'} of ${kind} ${name}.`,
    `PodDisruptionBudget ${budget} 永远不会允许驱逐，因此会阻塞节点排空：它为 ${kind} ${name} 的 ${pods} 个 Pod 设置了 ${setting}。`,
  );

export const pdbBlocksDrainNowMessage = (
  budget: string,
  setting: string,
  pod: string,
  node: string,
  unready: string | undefined,
): Text =>
  text(
    `PodDisruptionBudget ${budget} (${setting}) allows no eviction${unready ? ` while pod ${unready} is not ready` : ''}, so pod ${pod} cannot be drained from the cordoned node ${node}.`,
    `PodDisruptionBudget ${budget}（${setting}）${unready ? `在 Pod ${unready} 未就绪期间` : ''}不允许任何驱逐，因此无法从已停止调度的节点 ${node} 排空 Pod ${pod}。`,
  );

export const adviseMakePdbPodReady = (pod: string): Text =>
  text(`Get pod ${pod} ready, and the drain can go on`, `让 Pod ${pod} 就绪后，排空即可继续`);

export const RELAX_DISRUPTION_BUDGET_ADVICE = text(
  'Let the budget allow one pod to be unavailable, or run more replicas than it demands',
  '让该预算允许一个 Pod 不可用，或使副本数多于其要求',
);

export function podEvictedMessage({ name, node, message = '' }: Pod, count: number): Text {
  const why = truncateEnd(message, 220).replace(/\.$/, '');
  return text(
    `Pod ${name} was evicted${node ? ` from node ${node}` : ''}${count > 1 ? `, one of ${count}` : ''}${why && `: ${why}`}.`,
    `Pod ${name} 被${node ? `节点 ${node} ` : ''}驱逐${count > 1 ? `（共 ${count} 个）` : ''}${why && `：${why}`}。`,
  );
}

export const REDUCE_DISK_USE_ADVICE = text(
  'Find what fills the disk, and rotate it or move it to a persistent volume; or raise the limit',
  '找出占用磁盘的内容，对其轮转或移到持久卷；或者提高上限',
);
export const RAISE_RESOURCE_REQUESTS_ADVICE = text(
  "Relieve the node's shortage, and give the pod requests that cover what it uses",
  '缓解节点的资源不足，并为 Pod 设置与实际用量相符的资源请求',
);

type Job = ObjectRef & Pick<WorkloadController, 'backoffLimit' | 'deadlineSeconds'>;

interface Crash {
  container: string;
  code: number | undefined;
  line: string | undefined;
}

function describeJobOutcome({ backoffLimit, deadlineSeconds }: Job, reason: string | undefined): Text {
  if (reason === undefined) return text('is failing', '运行失败');
  if (reason === 'DeadlineExceeded') {
    const limit = `activeDeadlineSeconds${deadlineSeconds ? ` of ${deadlineSeconds}` : ''}`;
    return text(
      `ran past its ${limit} (${reason})`,
      `运行超过了 activeDeadlineSeconds ${deadlineSeconds ?? ''}（${reason}）`,
    );
  }
  const isOutOfTries = reason === 'BackoffLimitExceeded' && backoffLimit !== undefined;
  const why = isOutOfTries ? `${reason}, backoffLimit ${backoffLimit}` : reason;
  return text(`has failed (${why})`, `已失败（${why}）`);
}

function describeJobCrash({ container, code, line }: Crash): Text {
  const reported = truncateEnd(line ?? '', 180);
  return text(
    `: container ${container} exits${code ? ` with code ${code}` : ''}${reported && `, logging "${reported}"`}`,
    `：容器 ${container} 退出${code ? `，退出码为 ${code}` : ''}${reported && `，日志显示“${reported}”`}`,
  );
}

export const jobFailedMessage = (job: Job, reason: string | undefined, crash: Crash | undefined): Text =>
  composeText(
    (t) => `Job ${job.name} ${t(describeJobOutcome(job, reason))}${crash ? t(describeJobCrash(crash)) : ''}.`,
    (t) => `Job ${job.name} ${t(describeJobOutcome(job, reason))}${crash ? t(describeJobCrash(crash)) : ''}。`,
  );

export const FIX_AND_RERUN_JOB_ADVICE = text(
  'Fix what its log reports, then run the Job again',
  '修复日志中报告的问题，然后重新运行 Job',
);
export const RAISE_JOB_DEADLINE_ADVICE = text(
  'Find what makes it slow, or raise activeDeadlineSeconds, then run the Job again',
  '找出运行缓慢的原因，或调大 activeDeadlineSeconds，然后重新运行 Job',
);

export const OOM_FAULT_LABEL = text('A container being killed for lack of memory', '容器因内存不足被终止');

export const oomKilledAtLimitMessage = (
  who: Text,
  limit: string,
  lowered: { from: string; when: Text } | undefined,
): Text =>
  composeText(
    (t) =>
      `${t(who)} is OOM-killed at its ${limit} memory limit${lowered ? `, lowered from ${lowered.from} in ${t(lowered.when)}` : ''}.`,
    (t) =>
      `${t(who)}因达到 ${limit} 的内存上限被 OOM 终止${lowered ? `，该上限在${t(lowered.when)}中从 ${lowered.from} 调低` : ''}。`,
  );

export const oomKilledByNodeMessage = (who: Text, node: string | null | undefined): Text =>
  composeText(
    (t) =>
      `${t(who)} is OOM-killed with no memory limit of its own, so ${node ? `node ${node}` : 'its node'} ran out of memory.`,
    (t) => `${t(who)}未设置内存上限却被 OOM 终止，说明${node ? `节点 ${node} ` : '所在节点'}内存耗尽。`,
  );

export const oomKilledMessage = (who: Text): Text =>
  composeText(
    (t) => `${t(who)} is OOM-killed.`,
    (t) => `${t(who)}被 OOM 终止。`,
  );

export function heapExhaustedMessage(
  who: Text,
  line: string,
  heap: string | undefined,
  limit: string | undefined,
): Text {
  const bounds = [heap, limit && `limits.memory ${limit}`].filter(Boolean).join(', ');
  return composeText(
    (t) => `${t(who)} runs out of memory${bounds && ` (${bounds})`}: "${truncateEnd(line, 160)}".`,
    (t) => `${t(who)}内存耗尽${bounds && `（${bounds}）`}：“${truncateEnd(line, 160)}”。`,
  );
}

export const RAISE_HEAP_ADVICE = text(
  "Raise the program's heap size, and the container's memory limit with it",
  '调大程序的堆内存，并相应提高容器的内存上限',
);

export const adviseRaiseMemoryLimit = (what: string, container: string, memory: string, isRestored: boolean): Text =>
  text(
    `${isRestored ? 'Restore' : 'Raise'} the memory limit of container ${container} in ${what} to ${memory}`,
    `将 ${what} 中容器 ${container} 的内存上限${isRestored ? '恢复为' : '提高到'} ${memory}`,
  );

export const WATCH_FOR_LEAK_ADVICE = text(
  'Watch its memory afterwards: if it keeps growing, a higher limit only delays the next kill',
  '之后请观察内存用量：如果持续增长，提高上限只会推迟下一次终止',
);

export const SET_MEMORY_REQUEST_ADVICE = text(
  'Give the container a memory request and limit that fit what it uses',
  '按实际用量为容器设置内存请求和上限',
);

function describePortHolder(rival: string | undefined, { spec, node }: Pod): Text {
  if (rival) return text(` by container ${rival} of the same pod`, `同一 Pod 中的容器 ${rival} `);
  return spec?.hostNetwork
    ? text(` on node ${node}, whose network it shares`, `节点 ${node} 上的其他进程`)
    : text('', '');
}

export const portInUseMessage = (who: Text, port: number | undefined, rival: string | undefined, pod: Pod): Text =>
  composeText(
    (t) =>
      `${t(who)} cannot listen on ${port ? `port ${port}` : 'its port'}: the address is already in use${t(describePortHolder(rival, pod))}.`,
    (t) => `${t(who)}无法监听端口${port ? ` ${port}` : ''}：该地址已被${t(describePortHolder(rival, pod))}占用。`,
  );

export const CHANGE_LISTEN_PORT_ADVICE = text(
  'Give one of the two listeners another port, or remove the one that is not needed',
  '为其中一个监听者更换端口，或移除不需要的那个',
);

export const scaledToZeroMessage = (what: string, service: string | undefined): Text =>
  text(
    `${what} is scaled to 0 replicas, so ${service ? `Service ${service} has no pods to send requests to` : 'it runs no pods'}.`,
    `${what} 的副本数被缩为 0，因此${service ? ` Service ${service} 没有可转发请求的 Pod` : '没有运行任何 Pod'}。`,
  );

export const adviseScaleUp = (what: string, replicas: number): Text =>
  text(`Scale ${what} up to ${replicas}`, `将 ${what} 扩容到 ${replicas} 个副本`);

export const MAYBE_STOPPED_ON_PURPOSE_RISK = text('Someone may have stopped it on purpose', '可能是有人有意将其停止');

export const rolloutStuckMessage = (statusMessage: string): Text =>
  text(
    `The rollout is stuck, as its new pods do not become ready: "${truncateEnd(statusMessage, 160)}".`,
    `发布停滞，新的 Pod 无法就绪：“${truncateEnd(statusMessage, 160)}”。`,
  );

export const causeUnknownMessage = (what: string, statusMessage: string): Text =>
  text(
    `${what} is unhealthy, and the cause was not found. Kubernetes says: "${truncateEnd(statusMessage, 240)}".`,
    `${what} 状态异常，但未找到原因。Kubernetes 的信息是：“${truncateEnd(statusMessage, 240)}”。`,
  );

export const CHECK_EVENTS_ADVICE = text('Look at its conditions and events', '查看其状态和事件');
