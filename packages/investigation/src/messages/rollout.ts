import { composeText, joinTexts, type Text, text } from '@dod/runtime';
import { CONFIG_CHANGE_FIELD_NAME } from '../checks/recent-rollouts.ts';
import type { Rollout, SpecChange } from '../types/index.ts';
import { formatChangedConfigNames } from './config-changes.ts';
import { formatDuration, truncateStart } from './format.ts';

const MAX_CHANGES_NAMED = 2;
const MAX_VALUE_LENGTH = 48;

export function describeSpecChange({ container, field, before, after }: SpecChange): Text {
  const en = container ? `${field} of ${container}` : field;
  const zh = container ? `${container} 的 ${field}` : field;
  if (before === undefined || after === undefined || field === 'command')
    return text(`changed the ${en}`, `修改了 ${zh}`);
  const [from, to] = [before, after].map((value) => truncateStart(value || '""', MAX_VALUE_LENGTH));
  if (before === null) return text(`set ${en} to ${to}`, `将 ${zh} 设为 ${to}`);
  if (after === null) return text(`removed ${en}`, `删除了 ${zh}`);
  return text(`changed ${en} from ${from} to ${to}`, `将 ${zh} 从 ${from} 改为 ${to}`);
}

export const describeRevision = ({ number, at }: Rollout, now: Date): Text => {
  const age = formatDuration(now.getTime() - at.getTime());
  return composeText(
    (t) => `revision ${number}, ${t(age)} ago`,
    (t) => `版本 ${number}（${t(age)}前）`,
  );
};

export function beganWithRolloutMessage(rollout: Rollout, changes: SpecChange[], now: Date): Text {
  const configuration = formatChangedConfigNames(rollout.configuration);
  const described = [
    ...(rollout.configuration.length > 0
      ? [
          composeText(
            (t) => `changed its configuration (${t(configuration)})`,
            (t) => `修改了配置（${t(configuration)}）`,
          ),
        ]
      : []),
    ...changes.filter(({ field }) => field !== CONFIG_CHANGE_FIELD_NAME).map(describeSpecChange),
  ];
  const named = joinTexts(described.slice(0, MAX_CHANGES_NAMED), text(' and ', '，并'));
  const more = described.length - MAX_CHANGES_NAMED;
  return composeText(
    (t) =>
      `It began with ${t(describeRevision(rollout, now))}, which ${t(named)}${more > 0 ? ` (+${more} more)` : ''}.`,
    (t) =>
      `故障始于${t(describeRevision(rollout, now))}，该版本${t(named)}${more > 0 ? `（另有 ${more} 项变更）` : ''}。`,
  );
}

export const followsRolloutMessage = (rollout: Rollout, now: Date): Text =>
  composeText(
    (t) => `Its last rollout was ${t(describeRevision(rollout, now))}; the logs do not show whether that brought it.`,
    (t) => `最近一次发布是${t(describeRevision(rollout, now))}，日志无法确定故障是否由其引入。`,
  );

export const beganAfterDependencyRolloutMessage = (server: string, rollout: Rollout, now: Date): Text =>
  composeText(
    (t) => `It began just after ${server}, which it calls, rolled out ${t(describeRevision(rollout, now))}.`,
    (t) => `故障紧随其依赖 ${server} 发布${t(describeRevision(rollout, now))}之后出现。`,
  );

export const dependencyChangedAnswersMessage = (server: string, client: string, rollout: Rollout, now: Date): Text =>
  composeText(
    (t) =>
      `${server} has probably changed its answers: ${client}, which calls it, began to fail just after ${server} rolled out ${t(describeRevision(rollout, now))}.`,
    (t) =>
      `${server} 的响应很可能变了：它发布${t(describeRevision(rollout, now))}之后，调用它的 ${client} 随即开始出错。`,
  );

export const adviseRollBack = (what: string, revision: number): Text =>
  text(`Roll ${what} back to revision ${revision}`, `将 ${what} 回滚到版本 ${revision}`);

export const REPLACES_PODS_RISK = text('Replaces the pods', '会重建 Pod');
export const UNDOES_REVISION_RISK = text(
  'Replaces the pods, and takes back everything else in the new revision',
  '会重建 Pod，并撤销新版本中的其他所有变更',
);
