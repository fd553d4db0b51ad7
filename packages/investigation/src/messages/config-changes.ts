import type { HelmOrGitOpsRelease, ObjectRef } from '@dod/cluster';
import { composeText, joinTexts, type Text, text, untranslatedText } from '@dod/runtime';
import type { Advice, ConfigChange, Workload } from '../types/index.ts';
import { formatDuration, formatKubectlRef } from './format.ts';

const MAX_NAMED = 2;

const nameConfiguration = ({ object, checksum }: ConfigChange): Text =>
  object
    ? untranslatedText(`${object.kind} ${object.name}`)
    : text(`the object behind ${checksum}`, `${checksum} 所对应的对象`);

export const formatChangedConfigNames = (changes: ConfigChange[]): Text =>
  joinTexts(changes.slice(0, MAX_NAMED).map(nameConfiguration), text(' and ', '、'));

export function beganAfterConfigWriteMessage(changes: ConfigChange[], now: Date): Text {
  const age = formatDuration(now.getTime() - Number(changes[0]?.written?.at ?? now));
  return composeText(
    (t) =>
      `It began after a change of configuration: ${t(formatChangedConfigNames(changes))} was written ${t(age)} ago.`,
    (t) => `故障始于一次配置变更之后：${t(formatChangedConfigNames(changes))} 于 ${t(age)}前被修改。`,
  );
}

const TAKES_BACK_RELEASE = text(
  'Takes back everything else in that release, in all of its workloads',
  '会撤销该次发布中所有工作负载的其他变更',
);

function revertCommits(owner: string, revisions: Workload['gitRevisions']): Text | undefined {
  if (!revisions) return undefined;
  const { latest, previous } = revisions;
  const range = previous && `\`git diff ${previous} ${latest}\``;
  return text(
    `Revert the change in Git. ${owner} last synced revision ${latest}${range ? `, after ${previous}: ${range} shows what changed` : ''}. This shows its revisions`,
    `在 Git 中撤销该变更。${owner} 最近同步的版本是 ${latest}${range ? `，上一个是 ${previous}，可用 ${range} 查看差异` : ''}。以下命令显示其版本`,
  );
}

export function adviseRevertRelease(
  { tool, name, namespace }: HelmOrGitOpsRelease,
  revisions: Workload['gitRevisions'],
): Advice {
  const flag = namespace ? ` -n ${namespace}` : '';
  if (tool === 'helm') {
    const command = `rollback ${name}${flag}`;
    return {
      action: text(
        `Roll back the Helm release with \`helm ${command}\`, which restores the configuration as well as the pods`,
        `用 \`helm ${command}\` 回滚 Helm 发布，它会同时恢复配置和 Pod`,
      ),
      helm: command,
      risk: TAKES_BACK_RELEASE,
    };
  }
  if (tool === 'argocd') {
    return {
      action:
        revertCommits(`Argo CD Application ${name}`, revisions) ??
        text(
          `Revert the latest commit that Argo CD application ${name} synced, and sync it. This lists its Git revisions, the latest last`,
          `在 Git 中撤销 Argo CD 应用 ${name} 最近同步的提交，然后同步。以下命令列出其 Git 版本，最新的在最后`,
        ),
      kubectl: `get applications.argoproj.io${namespace ? ` ${name}${flag} -o jsonpath='{` : ` -A --field-selector metadata.name=${name} -o jsonpath='{.items[*]`}.status.history[*].revision}'`,
      risk: TAKES_BACK_RELEASE,
    };
  }
  const [kind, resource, path] =
    tool === 'flux-helm'
      ? ['HelmRelease', 'helmreleases.helm.toolkit.fluxcd.io', '.status.history[*].chartVersion']
      : ['Kustomization', 'kustomizations.kustomize.toolkit.fluxcd.io', '.status.lastAppliedRevision'];
  return {
    action:
      revertCommits(`Flux ${kind} ${name}`, revisions) ??
      text(
        `Revert the latest commit that Flux ${kind} ${name} applied. Flux would undo any other rollback. This shows what it applied`,
        `在 Git 中撤销 Flux ${kind} ${name} 最近应用的提交，其他方式的回滚会被 Flux 覆盖。以下命令显示它应用的版本`,
      ),
    kubectl: `get ${resource} ${name}${flag} -o jsonpath='{${path}}'`,
    risk: TAKES_BACK_RELEASE,
  };
}

export const adviseRestoreConfigByHand = (change: ConfigChange, workload: ObjectRef): Advice => ({
  action: composeText(
    (t) =>
      `Put back the previous content of ${t(nameConfiguration(change))} from its source. Kubernetes keeps no earlier copy`,
    (t) => `从来源恢复 ${t(nameConfiguration(change))} 之前的内容，Kubernetes 不保留旧版本`,
  ),
  kubectl: change.object ? `edit ${formatKubectlRef(change.object)}` : `describe ${formatKubectlRef(workload)}`,
});

export const adviseUndoAfterConfigRestore = (undo: Advice): Advice => ({
  ...undo,
  action: composeText(
    (t) => `Only after that: ${t(undo.action)}. By itself, this leaves the new configuration in place`,
    (t) => `完成上一步之后：${t(undo.action)}。仅做这一步不会恢复配置`,
  ),
});

export const adviseRestartAfterConfigRestore = (workload: ObjectRef): Advice => ({
  action: text('Then restart the pods, so that they read it', '然后重启 Pod，使其重新读取配置'),
  kubectl: `rollout restart ${formatKubectlRef(workload)}`,
});
