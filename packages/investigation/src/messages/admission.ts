import type { ObjectRef, ResourceQuota } from '@dod/cluster';
import { composeText, type Text, text } from '@dod/runtime';
import { truncateError } from './format.ts';

interface Limit {
  /** The name of the quota. */
  name: string;
  key: string;
  used: string | undefined;
  hard: string | undefined;
}

export const getQuotaUsage = ({ name, used, hard }: ResourceQuota, key: string): Limit => ({
  name,
  key,
  used: used?.[key],
  hard: hard?.[key],
});

const blocked = ({ name, key, used = '?', hard = '?' }: Limit, outcome: Text): Text =>
  composeText(
    (t) => `ResourceQuota ${name} limits ${key} to ${hard}, with ${used} in use, so ${t(outcome)}.`,
    (t) => `ResourceQuota ${name} 将 ${key} 限制为 ${hard}，已使用 ${used}，因此${t(outcome)}。`,
  );

export const quotaBlocksPodsMessage = (limit: Limit, { kind, name }: ObjectRef, requested: string | undefined): Text =>
  blocked(
    limit,
    text(
      `${kind} ${name} cannot create its pod${requested ? `, which needs ${requested} more` : ''}`,
      ` ${kind} ${name} 无法创建 Pod${requested ? `（还需要 ${requested}）` : ''}`,
    ),
  );

export const quotaBlocksServiceMessage = (limit: Limit, service: string, { kind, name }: ObjectRef): Text =>
  blocked(
    limit,
    text(
      `the missing Service ${service}, which ${kind} ${name} needs, cannot be created`,
      `无法创建 ${kind} ${name} 所需的 Service ${service}`,
    ),
  );

export const quotaBlocksClaimMessage = (limit: Limit, claim: string, size: string | undefined): Text =>
  blocked(
    limit,
    text(
      `there is no room for the missing PersistentVolumeClaim ${claim}${size ? ` (the free volume holds ${size})` : ''}`,
      `无法创建缺失的 PersistentVolumeClaim ${claim}${size ? `（空闲卷的容量为 ${size}）` : ''}`,
    ),
  );

export const quotaRequiresFieldMessage = (
  quota: string,
  key: string,
  { kind, name }: ObjectRef,
  containers?: string,
): Text =>
  text(
    `ResourceQuota ${quota} requires every container to set ${key}, and refuses the pods of ${kind} ${name}, ${containers ? `where it is not set for ${containers}` : 'which do not'}.`,
    `ResourceQuota ${quota} 要求每个容器都设置 ${key}，${kind} ${name} 的 Pod${containers ? `（容器 ${containers}）` : ' '}未设置，因此被拒绝。`,
  );

export const adviseRaiseQuota = (quota: string, key: string): Text =>
  text(
    `Raise ${key} in ResourceQuota ${quota}, or bring what the namespace asks for within it. Then apply again whatever was applied by hand and refused`,
    `提高 ResourceQuota ${quota} 的 ${key}，或使命名空间的用量符合配额，然后重新应用被拒绝的手动创建的对象`,
  );

export const serviceAccountMissingMessage = (name: string, namespace = ''): Text =>
  text(
    `No pod can be created, because ServiceAccount ${name} does not exist in namespace ${namespace}.`,
    `命名空间 ${namespace} 中不存在 ServiceAccount ${name}，因此无法创建 Pod。`,
  );

export const adviseCreateServiceAccount = (name: string): Text =>
  text(
    `Correct serviceAccountName, or create ServiceAccount ${name} with its role bindings`,
    `更正 serviceAccountName，或创建 ServiceAccount ${name} 及其角色绑定`,
  );

export const admissionDeniedMessage = (why: string): Text =>
  text(
    `The API server refuses the pods: "${truncateError(why, 340)}".`,
    `API Server 拒绝创建 Pod：“${truncateError(why, 340)}”。`,
  );

export const SATISFY_ADMISSION_POLICY_ADVICE = text(
  'Change the pod template to meet the rule that the message names, or take it up with the owner of that policy or webhook',
  '修改 Pod 模板以满足消息中的规则，或联系该策略或 Webhook 的负责人',
);

export function webhookUnavailableMessage(name: string, service: ObjectRef | undefined, why: string): Text {
  const address = service && `Service ${service.namespace}/${service.name}`;
  const reason = truncateError(why, 200);
  return text(
    `No pod can be created, because the call to the admission webhook ${name}${address ? ` at ${address}` : ''} fails: ${reason}`,
    `无法创建 Pod，因为调用准入 Webhook ${name}${address ? `（${address}）` : ' '}失败：${reason}`,
  );
}

export const adviseRestoreWebhook = (name: string): Text =>
  text(
    `Bring back the server of the webhook ${name}, or delete its configuration if it was uninstalled`,
    `恢复 Webhook ${name} 的服务；如果它已被卸载，请删除其配置`,
  );
