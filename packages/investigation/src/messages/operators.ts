import { type CustomResourceKind, getCrdName, type ObjectRef } from '@dod/cluster';
import { composeText, type Text, text } from '@dod/runtime';
import type { CustomResourceProblem } from '../types/index.ts';
import { formatDuration, truncateEnd, truncateError } from './format.ts';

const MAX_MESSAGE_LENGTH = 220;
const MAX_KINDS = 8;

const named = ({ kind, name }: ObjectRef): string => `${kind} ${name}`;

const shorten = (message: string): string => truncateError(message, MAX_MESSAGE_LENGTH).replace(/\.$/, '');

const colon = (message: string | undefined): Text =>
  message ? text(`: ${shorten(message)}`, `：${shorten(message)}`) : text('', '');

/** `source` is the resource itself, or the object of its own that states the problem. */
export function customResourceProblemMessage(
  resource: ObjectRef,
  source: ObjectRef,
  problem: CustomResourceProblem,
  stuckMs: number | undefined,
): Text {
  const { field, value, reason, part, message } = problem;
  const state = `${field}=${truncateEnd(value, 60)}${reason ? ` (${truncateEnd(reason, 40)})` : ''}`;
  const who =
    source === resource
      ? text(named(resource), `${named(resource)} `)
      : text(
          `${named(resource)} is held up by its ${named(source)}, which`,
          `${named(resource)} 受阻于其 ${named(source)}，后者`,
        );
  const lasting = stuckMs === undefined ? undefined : formatDuration(stuckMs);
  return composeText(
    (t) =>
      `${t(who)} ${lasting ? 'still reports' : 'reports'} ${state}${part ? ` for ${part}` : ''}${lasting ? ` after ${t(lasting)}` : ''}${t(colon(message))}.`,
    (t) =>
      `${t(who)}${lasting ? `在 ${t(lasting)}后仍` : ''}报告${part ? ` ${part} 的` : ''} ${state}${t(colon(message))}。`,
  );
}

export const referenceMissingMessage = (
  resource: ObjectRef,
  field: string,
  missing: ObjectRef,
  namesake: ObjectRef | undefined,
): Text =>
  text(
    `${named(resource)} names ${named(missing)} in ${field}, which does not exist${missing.namespace ? ` in the namespace ${missing.namespace}` : ''}.${namesake ? ` There is a ${namesake.kind} of that name.` : ''}`,
    `${named(resource)} 的 ${field} 指向 ${named(missing)}，但${missing.namespace ? `命名空间 ${missing.namespace} 中` : ''}没有该对象。${namesake ? `存在同名的 ${namesake.kind}。` : ''}`,
  );

export const secretNeededMessage = (secret: string, user: ObjectRef): Text =>
  text(`${named(user)} needs its Secret ${secret}.`, `${named(user)} 需要它生成的 Secret ${secret}。`);

export const adviseCorrectReference = (field: string, missing: ObjectRef, namesake: ObjectRef | undefined): Text =>
  namesake
    ? text(`Set kind: ${namesake.kind} in ${field}`, `在 ${field} 中设置 kind: ${namesake.kind}`)
    : text(
        `Correct the name or kind in ${field}, or create ${named(missing)}`,
        `修正 ${field} 中的名称或类型，或创建 ${named(missing)}`,
      );

export const adviseResolveReportedError = (source: ObjectRef): Text =>
  text(
    `Put right what ${named(source)} reports; its status and events have the whole message`,
    `处理 ${named(source)} 报告的问题，完整信息见其状态和事件`,
  );

export function customKindsForbiddenMessage(kinds: CustomResourceKind[], command: string): Text {
  const names = kinds.slice(0, MAX_KINDS).map(getCrdName).join(', ');
  const more = kinds.length - MAX_KINDS;
  return text(
    `Not allowed to list ${names}${more > 0 ? ` and ${more} more kinds` : ''} (forbidden), so a fault there would be missed. Run \`${command}\`.`,
    `无权列出 ${names}${more > 0 ? ` 及另外 ${more} 种资源` : ''}（forbidden），其中的故障无法发现。请运行 \`${command}\`。`,
  );
}

export const healthUnknownMessage = (resource: ObjectRef): Text =>
  text(
    `${named(resource)} has no current status that shows whether it is healthy. Its operator may not be running.`,
    `${named(resource)} 没有可判断其是否正常的最新状态，其 Operator 可能未在运行。`,
  );

export const resourcePausedMessage = (resource: ObjectRef): Text =>
  text(
    `${named(resource)} is suspended, so its status is not kept up to date.`,
    `${named(resource)} 已暂停，其状态不再更新。`,
  );

export const argoRolloutAbortedMessage = (
  rollout: ObjectRef,
  message: string | undefined,
  stable: number | undefined,
): Text =>
  composeText(
    (t) =>
      `The update of ${named(rollout)} was aborted${t(colon(message))}.${stable ? ` It is back on revision ${stable}, but its spec still names the new one.` : ''}`,
    (t) =>
      `${named(rollout)} 的更新已中止${t(colon(message))}。${stable ? `现已回到版本 ${stable}，但其 spec 仍是新版本。` : ''}`,
  );

export const argoRolloutDegradedMessage = (rollout: ObjectRef, message: string | undefined): Text =>
  composeText(
    (t) => `${named(rollout)} is Degraded${t(colon(message))}.`,
    (t) => `${named(rollout)} 处于 Degraded 状态${t(colon(message))}。`,
  );

export const FIX_ROLLOUT_ANALYSIS_ADVICE = text(
  'The analysis could not measure the new revision, so nothing shows that it is bad. Check that the query returns data and that its provider answers, then retry the update',
  '分析未能得到新版本的测量值，因此不能说明新版本有问题。请确认查询有数据且数据源可用，然后重试更新',
);

export const adviseUndoArgoRollout = (revision: number): Text =>
  text(`Return the Rollout's spec to revision ${revision}`, `将 Rollout 的 spec 恢复为版本 ${revision}`);

export const adviseAbortArgoRollout = (rollout: ObjectRef): Text =>
  text(
    `Abort the update of ${named(rollout)}, so that the stable revision serves again`,
    `中止 ${named(rollout)} 的更新，让稳定版本重新提供服务`,
  );

export const sidecarKeepsJobRunningMessage = (
  job: ObjectRef,
  finished: string,
  agoMs: number | undefined,
  sidecars: string[],
): Text =>
  composeText(
    (t) =>
      `${named(job)} cannot complete: container ${finished} finished${agoMs === undefined ? '' : ` ${t(formatDuration(agoMs))} ago`}, but the sidecar ${sidecars.join(', ')} keeps its pod running.`,
    (t) =>
      `${named(job)} 无法完成：容器 ${finished} 已${agoMs === undefined ? '' : `在 ${t(formatDuration(agoMs))}前`}结束，但边车容器 ${sidecars.join('、')} 仍使 Pod 保持运行。`,
  );

export const adviseMakeNativeSidecar = (name: string): Text =>
  text(
    `Run ${name} as an init container with restartPolicy: Always, which stops with the Job, or have the Job stop it, or do not inject it`,
    `将 ${name} 改为 restartPolicy: Always 的初始化容器，使其随 Job 结束；或由 Job 主动停止它；或不注入该容器`,
  );
