import { composeText, type Text, text } from '@dod/runtime';
import { formatDuration } from './format.ts';

const percent = (share: number): string => `${Math.floor(share * 100 + 1e-6)}%`;
const mebibytes = (bytes: number): string => `${Math.round(bytes / 2 ** 20)}Mi`;

export const cpuThrottledMessage = (who: Text, limit: string, cores: number, share: number, minutes: number): Text =>
  composeText(
    (t) =>
      `${t(who)} uses ${Math.round(cores * 1000)}m of its ${limit} CPU limit, and was throttled in ${percent(share)} of its periods over the last ${minutes} minutes.`,
    (t) =>
      `${t(who)}的 CPU 用量为 ${Math.round(cores * 1000)}m，上限为 ${limit}，最近 ${minutes} 分钟内有 ${percent(share)} 的调度周期被限流。`,
  );

export const adviseRaiseCpuLimit = (what: string, container: string, cpu: string): Text =>
  text(
    `Raise the CPU limit of container ${container} in ${what} to ${cpu}`,
    `将 ${what} 中容器 ${container} 的 CPU 上限提高到 ${cpu}`,
  );

export const memoryLeaksMessage = (from: number, to: number, lastedMs: number): Text =>
  composeText(
    (t) =>
      `Its memory grew steadily from ${mebibytes(from)} to ${mebibytes(to)} over ${t(formatDuration(lastedMs))}, as with a leak.`,
    (t) =>
      `其内存在 ${t(formatDuration(lastedMs))}内从 ${mebibytes(from)} 持续增长到 ${mebibytes(to)}，符合内存泄漏的特征。`,
  );

export const memoryStayedFlatMessage = (peak: number, lastedMs: number): Text =>
  composeText(
    (t) =>
      `Its memory stayed level near ${mebibytes(peak)} through a run of ${t(formatDuration(lastedMs))}, so the limit leaves too little room.`,
    (t) => `在 ${t(formatDuration(lastedMs))}的运行中，其内存稳定在 ${mebibytes(peak)} 左右，说明上限余量不足。`,
  );

export const FIND_MEMORY_LEAK_ADVICE = text(
  'Find the leak with a heap profile: a higher limit only delays the next kill',
  '请用堆分析定位泄漏：提高上限只会推迟下一次终止',
);

export const volumeFillingMessage = (
  claim: string,
  path: string,
  of: 'bytes' | 'inodes',
  used: number,
  leftMs: number | undefined,
): Text =>
  composeText(
    (t) =>
      `The volume of claim ${claim}, mounted at ${path}, has used ${percent(used)} of its ${of === 'bytes' ? 'space' : 'inodes'}${leftMs === undefined ? '' : `, and at its present rate will be full in ${t(formatDuration(leftMs))}`}.`,
    (t) =>
      `挂载在 ${path} 的存储声明 ${claim} 已用掉 ${percent(used)} 的${of === 'bytes' ? '空间' : ' inode'}${leftMs === undefined ? '' : `，按当前速度将在 ${t(formatDuration(leftMs))}后写满`}。`,
  );

export const adviseExpandClaim = (claim: string, path: string): Text =>
  text(
    `Expand claim ${claim}, or remove what is no longer needed under ${path}`,
    `扩容存储声明 ${claim}，或清理 ${path} 下不再需要的数据`,
  );
