import { truncateText } from '@dod/observations';
import { type Text, text } from '@dod/runtime';

export const prometheusFailed = (names: string[], reason: string | null): Text =>
  text(
    `Prometheus did not give ${truncateText(names.join(', '), 200)}: ${truncateText(reason ?? 'time ran out', 400)}`,
    `未能从 Prometheus 获取 ${truncateText(names.join('、'), 200)}：${truncateText(reason ?? '已超时', 400)}`,
  );

export const tooManySeries = (names: string[], most: number): Text =>
  text(
    `Only the first ${most} series were read of ${truncateText(names.join(', '), 200)}.`,
    `${truncateText(names.join('、'), 200)} 只读取了前 ${most} 条序列。`,
  );

export const analysisFailed = (reason: string): Text =>
  text(`Part of the analysis of metrics failed: ${reason}`, `部分指标分析失败：${reason}`);

export const recordedMetricsInvalid = (path: string, problem: string): Text =>
  text(`The recording's ${path} cannot be used: ${problem}.`, `录制文件中的 ${path} 无法使用：${problem}。`);
