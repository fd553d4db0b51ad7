import type { PersistentVolume, PersistentVolumeClaim, StorageClass, Volume } from '@dod/cluster';
import { composeText, type Text, text } from '@dod/runtime';
import { formatTruncatedList, truncateStart } from './format.ts';
import { formatSelector } from './scheduling.ts';

type Mount = { volume: string; path: string; readOnly: boolean };

const formatLabels = ({ labels = {} }: PersistentVolume): string =>
  formatTruncatedList(Object.entries(labels).map((pair) => pair.join('=')));

export const claimMissingMessage = (claim: string, isDeleting: boolean): Text =>
  text(
    `The pod cannot start, because its PersistentVolumeClaim ${claim} ${isDeleting ? 'is being deleted' : 'does not exist'}.`,
    `Pod 无法启动，因为其 PersistentVolumeClaim ${claim} ${isDeleting ? '正在被删除' : '不存在'}。`,
  );

export const claimInUseMessage = (claims: string[]): Text =>
  text(
    `The pod cannot start, because PersistentVolumeClaim ${formatTruncatedList(claims)} is ReadWriteOncePod and another pod is using it.`,
    `Pod 无法启动，因为 PersistentVolumeClaim ${formatTruncatedList(claims)} 为 ReadWriteOncePod，且正被另一个 Pod 使用。`,
  );

export const claimUnboundMessage = (claim: string, why: Text): Text =>
  composeText(
    (t) => `The pod waits for PersistentVolumeClaim ${claim}, which has no volume: ${t(why)}.`,
    (t) => `Pod 在等待 PersistentVolumeClaim ${claim}，而它没有绑定到卷：${t(why)}。`,
  );

export const volumeMissingMessage = (name: string): Text =>
  text(`its PersistentVolume ${name} does not exist`, `其 PersistentVolume ${name} 不存在`);

export function storageClassMissingMessage(name: string, classes: StorageClass[] = []): Text {
  const others = formatTruncatedList(classes.map((one) => one.name));
  return text(
    `StorageClass ${name} does not exist${others && ` (the cluster has ${others})`}`,
    `StorageClass ${name} 不存在${others && `（集群中有：${others}）`}`,
  );
}

export const noVolumeOfClassMessage = ({ storageClass }: PersistentVolumeClaim): Text =>
  storageClass
    ? text(
        `StorageClass ${storageClass} has no PersistentVolume for it`,
        `StorageClass ${storageClass} 下没有可供它使用的卷`,
      )
    : text(
        'it has no StorageClass, and there is no PersistentVolume without one for it',
        '它没有 StorageClass，也没有可供它使用的无类别卷',
      );

export const noProvisionerMessage = ({ name, provisioner }: StorageClass): Text =>
  text(
    `the provisioner ${provisioner} of StorageClass ${name} has not made one`,
    `StorageClass ${name} 的制备器 ${provisioner} 一直没有创建卷`,
  );

export const volumeNotProvisionedMessage = (message: string): Text =>
  text(`Kubernetes says "${truncateStart(message, 200)}"`, `Kubernetes 报告“${truncateStart(message, 200)}”`);

export const volumeNotSelectedMessage = ({ selector }: PersistentVolumeClaim, volume: PersistentVolume): Text =>
  text(
    `its selector ${formatSelector(selector ?? [])} does not match PersistentVolume ${volume.name} (${formatLabels(volume) || 'no labels'})`,
    `其选择器 ${formatSelector(selector ?? [])} 与 PersistentVolume ${volume.name}（${formatLabels(volume) || '无标签'}）不匹配`,
  );

export function volumeBoundToOtherClaimMessage(
  _claim: PersistentVolumeClaim,
  { name, claim, phase }: PersistentVolume,
): Text {
  const holder = `${claim?.namespace}/${claim?.name}`;
  return phase === 'Released'
    ? text(
        `PersistentVolume ${name} is Released, and still reserved for the deleted claim ${holder}`,
        `PersistentVolume ${name} 处于 Released 状态，仍保留给已删除的 ${holder}`,
      )
    : text(`PersistentVolume ${name} is already bound to ${holder}`, `PersistentVolume ${name} 已绑定到 ${holder}`);
}

export const volumeTooSmallMessage = (claim: PersistentVolumeClaim, { name, size }: PersistentVolume): Text =>
  text(
    `it requests ${claim.size}, and the capacity of PersistentVolume ${name} is only ${size}`,
    `它请求 ${claim.size}，而 PersistentVolume ${name} 的容量只有 ${size}`,
  );

export function wrongAccessModeMessage(
  claim: PersistentVolumeClaim,
  { name, accessModes = [] }: PersistentVolume,
): Text {
  const wanted = formatTruncatedList(claim.accessModes ?? []);
  return text(
    `${wanted && `it needs ${wanted}, and `}PersistentVolume ${name} offers only the access mode ${formatTruncatedList(accessModes)}`,
    `${wanted && `它需要 ${wanted}，而 `}PersistentVolume ${name} 只提供访问模式 ${formatTruncatedList(accessModes)}`,
  );
}

export const volumeLikelyNotSelectedMessage = (volume: PersistentVolume): Text =>
  text(
    `it passes over the free PersistentVolume ${volume.name}, probably because its selector does not match ${formatLabels(volume)}. The claim's own spec could not be seen`,
    `它没有绑定空闲的 PersistentVolume ${volume.name}，可能是其选择器与 ${formatLabels(volume)} 不匹配。未能读到该声明自身的配置`,
  );

export const volumeLikelyTooSmallMessage = ({ name, size }: PersistentVolume): Text =>
  text(
    `it passes over the free PersistentVolume ${name}, probably because it requests more than ${size}. The claim's own spec could not be seen`,
    `它没有绑定空闲的 PersistentVolume ${name}，可能是其请求超过了 ${size}。未能读到该声明自身的配置`,
  );

export const CLAIM_ADVICE_BY_CAUSE = {
  'pvc-missing': text(
    'Correct the name, or restore what is missing. A new volume starts empty',
    '更正名称，或恢复缺失的对象。新建的卷不含原有数据',
  ),
  'pvc-storage-class': text(
    "Provide the class and its provisioner or volumes, or create the claim again with another: a claim's class cannot be edited",
    '提供该存储类及其制备器或卷，或改用其他存储类重建声明：声明的存储类无法修改',
  ),
  'pvc-capacity': text(
    "Compare the claim's request with the volume. Provide a larger volume, or create the claim again, smaller",
    '对比声明的请求与卷的容量：提供更大的卷，或以更小的容量重建声明',
  ),
  'pvc-access-mode': text(
    'Provide a volume with the access mode that the claim needs, or create the claim again with one that is offered',
    '提供支持所需访问模式的卷，或以卷支持的模式重建声明',
  ),
  'pvc-selector': text(
    "Compare the claim's selector and size with the volume. Label the volume that was meant, or create the claim again",
    '对比声明的选择器和容量与卷是否相符：为目标卷加上标签，或重建声明',
  ),
  'pv-occupied': text(
    'Provide another volume. Free this one only once you know whose data is on it',
    '提供另一个卷。只有确认其中数据的归属后，才可释放此卷',
  ),
};

export const mountFailedMessage = (volume: string | undefined, message: string): Text =>
  text(
    `The pod cannot mount ${volume ? `volume ${volume}` : 'a volume'}: "${truncateStart(message, 220)}".`,
    `Pod 无法挂载卷${volume ? ` ${volume}` : ''}：“${truncateStart(message, 220)}”。`,
  );
export const CHECK_MOUNT_ADVICE = text(
  "Check that the volume's source exists, that this node can reach it, and that no other node holds it",
  '确认卷的来源存在、此节点可以访问，且未被其他节点占用',
);

const describeMount = (mount: Mount | undefined): Text =>
  mount
    ? text(
        `${mount.readOnly ? 'read-only ' : ''}volume ${mount.volume} at ${mount.path}`,
        `挂载于 ${mount.path} 的${mount.readOnly ? '只读' : ''}卷 ${mount.volume}`,
      )
    : text('its root file system', '其根文件系统');

export function volumeFullMessage(who: Text, mount: Mount | undefined, volume: Volume | undefined, line: string): Text {
  const detail = volume?.sizeLimit ?? volume?.from[0]?.name;
  return composeText(
    (t) =>
      `${t(who)} has run out of space on ${t(describeMount(mount))}${detail ? ` (${detail})` : ''}: "${truncateStart(line, 160)}".`,
    (t) => `${t(who)}已写满${t(describeMount(mount))}${detail ? `（${detail}）` : ''}：“${truncateStart(line, 160)}”。`,
  );
}

export const volumePermissionDeniedMessage = (
  who: Text,
  mount: Mount | undefined,
  user: number | null | undefined,
  line: string,
): Text =>
  composeText(
    (t) =>
      `${t(who)}${user ? `, running as user ${user},` : ''} lacks permission on ${t(describeMount(mount))}: "${truncateStart(line, 160)}".`,
    (t) =>
      `${t(who)}${user ? `以用户 ${user} 运行，` : ''}无权访问${t(describeMount(mount))}：“${truncateStart(line, 160)}”。`,
  );

export const claimFillingUpMessage = (claim: string, alert: string): Text =>
  text(
    `PersistentVolumeClaim ${claim} is running out of space, according to the alert ${alert}.`,
    `根据告警 ${alert}，PersistentVolumeClaim ${claim} 的空间即将耗尽。`,
  );

export const FREE_VOLUME_SPACE_ADVICE = text(
  'Enlarge the volume, or remove data that is no longer needed',
  '扩容该卷，或清理不再需要的数据',
);
export const FIX_VOLUME_PERMISSIONS_ADVICE = text(
  "Make the files' owner and mode agree with runAsUser and fsGroup, and mount a writable volume where the program writes",
  '使文件的属主和权限与 runAsUser、fsGroup 一致，并在程序写入的位置挂载可写的卷',
);
