import { CONTAINER_NAME_PLACEHOLDER, type Pod } from '@dod/cluster';
import type { ErrorCategory } from '@dod/logs';
import { composeText, joinSentences, type Text, text, untranslatedText } from '@dod/runtime';
import type { ReadyPodLogError } from '../checks/ready-pod-log-errors.ts';
import type { Advice } from '../types/index.ts';
import { formatDuration, formatKubectlRef, truncateEnd, truncateError } from './format.ts';
import { REPLACES_PODS_RISK } from './rollout.ts';

const MAX_MESSAGE_LENGTH = 220;
/** The time, process, level and connection that servers put before a message, and what nginx puts after one. */
const PREAMBLE =
  /^(?:\d+:[CMSX] \d\d \w{3} \d{4} [\d:.]+ [#*] |(?:\[[^\]]{0,60}\]:? *|(?:ERROR|WARN(?:ING)?|FATAL|CRITICAL|SEVERE)\b[ :|-]*|\d+#\d+: (?:\*\d+ )?|[\d:.,]{8,} +|- |Caused by: |: [A-Z]+\/[\w-]+\] )+)/;
const TRAILER =
  /, (?:client|server|host|referrer): [^,]*| method=[A-Z]+\b| (?:trace|span|request)_?id=\S+| "-"(?= |$)/g;
const PACKAGE_OF_EXCEPTION = /\b(?:\w+\.)+(?=\w+(?:Exception|Error)\b)/g;

/** A long message loses the packages of its exceptions first, and keeps its reason. */
export function shortenLogMessage(message: string, length = MAX_MESSAGE_LENGTH): string {
  const said = (message.trim().replace(PREAMBLE, '') || message).replace(TRAILER, '').replace(/\s+/g, ' ');
  return said.length <= length ? said : truncateError(said.replace(PACKAGE_OF_EXCEPTION, ''), length);
}

function describeRate({ perMinute, count }: ReadyPodLogError): Text {
  if (count === 1) return text('once', '1 次');
  if (perMinute === undefined || perMinute < 1) return text(`${count} times`, `${count} 次`);
  const rate = Number(perMinute.toPrecision(perMinute < 10 ? 1 : 2));
  return rate === 1
    ? text('about once a minute', '每分钟约 1 次')
    : text(`about ${rate} times a minute`, `每分钟约 ${rate} 次`);
}

function describeOnset(onset: number | undefined, isKnown: boolean, now: Date): Text {
  if (onset === undefined) return untranslatedText('');
  const clock = `${new Date(onset).toISOString().slice(11, 16)} UTC`;
  const age = formatDuration(now.getTime() - onset);
  return isKnown
    ? text(` since ${clock}`, `，始于 ${clock}`)
    : composeText(
        (t) => ` for at least ${t(age)}`,
        (t) => `，已持续至少 ${t(age)}`,
      );
}

interface DatedError extends ReadyPodLogError {
  onset: number | undefined;
  isOnsetKnown: boolean;
  isFailing: boolean;
}

export function keepsLoggingErrorMessage(found: DatedError, now: Date): Text {
  const { error, container, pod, having, lacking } = found;
  const { failed, total, status = '5xx', route } = error.requests;
  const [rate, onset] = [describeRate(found), describeOnset(found.onset, found.isOnsetKnown || found.count === 1, now)];
  const isAlone = having.length === 1 && lacking.length > 0;
  const who = isAlone
    ? text(
        `Only pod ${pod.name}, of ${lacking.length + 1} compared,`,
        `所比较的 ${lacking.length + 1} 个 Pod 中只有 ${pod.name} `,
      )
    : container === CONTAINER_NAME_PLACEHOLDER
      ? text(`Pod ${pod.name}`, `Pod ${pod.name} `)
      : text(`Container ${container}`, `容器 ${container} `);
  const percent = `${Math.round((100 * failed) / total)}%`;
  const where = route ? text(` (${route})`, `（${route}）`) : untranslatedText('');
  if (error.category === 'status') {
    return composeText(
      (t) =>
        `${t(who)} has answered ${status} to ${percent} of requests${t(where)}${t(onset)}, and no error in its log was seen to go with them.`,
      (t) => `${t(who)}对 ${percent} 的请求返回 ${status}${t(where)}${t(onset)}，日志中未发现与之对应的错误。`,
    );
  }
  const message = shortenLogMessage(error.line.message);
  return composeText(
    (t) =>
      `${t(who)} has logged "${message}" ${t(rate)}${t(onset)}${found.isFailing ? `, and answers ${status} to ${percent} of requests${t(where)}` : ''}.`,
    (t) =>
      `${t(who)}持续输出“${message}”（${t(rate)}${t(onset)}）${found.isFailing ? `，并对 ${percent} 的请求返回 ${status}${t(where)}` : ''}。`,
  );
}

export const databaseRefusesWritesMessage = (database: string, client: string, seen: Text): Text =>
  joinSentences(text(`${database} refuses the writes of ${client}.`, `${database} 拒绝了 ${client} 的写入。`), seen);

export const databaseBlocksClientMessage = (database: string, client: string, seen: Text): Text =>
  joinSentences(
    text(
      `Statements of ${client} time out in ${database}, probably behind a lock or under load.`,
      `${client} 的语句在 ${database} 中超时，可能是被锁阻塞或负载过高。`,
    ),
    seen,
  );
export const FIND_BLOCKING_SESSION_ADVICE = text(
  "List the database's sessions, and look for a long transaction that blocks the others",
  '列出数据库的会话，查找阻塞其他会话的长事务',
);

export const READ_LOGGED_ERROR_ADVICE = text(
  'Read the error where it is logged, with the lines around it',
  '在日志中查看该错误及其上下文',
);
export const ADVICE_BY_ERROR_CATEGORY: Partial<Record<ErrorCategory, Text>> = {
  exhausted: text(
    'Find what is holding the resource that ran out, and release it or raise its limit',
    '查明是什么占用了已耗尽的资源，释放它或提高上限',
  ),
  broken: text(
    'Restore or renew what the error names. A restart will not help',
    '恢复或更新错误中提到的对象，重启无法解决',
  ),
  bug: text(
    'Read the stack trace, and correct the code or the data that it trips on',
    '查看堆栈，修正出错的代码或触发它的数据',
  ),
  call: text('Check the server or the lock that the failed call waits for', '检查失败的调用所等待的服务或锁'),
};

export const adviseReplacePod = (pod: Pod): Advice => ({
  action: text(`Replace pod ${pod.name}, since the others work`, `其他 Pod 工作正常，可替换 Pod ${pod.name}`),
  kubectl: `delete ${formatKubectlRef(pod)}`,
  risk: REPLACES_PODS_RISK,
});

export const logStoreFailedMessage = (reason: string | null): Text =>
  reason === null
    ? text(
        'The log store did not answer in time, so earlier logs were not compared.',
        '日志存储未及时响应，因此未与更早的日志比较。',
      )
    : text(
        `Could not read earlier logs from the log store: ${truncateEnd(reason, 300)}`,
        `无法从日志存储读取更早的日志：${truncateEnd(reason, 300)}`,
      );

export const logCoverageMessage = (lines: number, pods: number, allPods: number): Text =>
  text(
    `Read the last ${lines} log line${lines === 1 ? '' : 's'} of ${pods} of ${allPods} Ready pod${allPods === 1 ? '' : 's'}.`,
    `已读取 ${allPods} 个就绪 Pod 中 ${pods} 个的最近 ${lines} 行日志。`,
  );

export function whyLogErrorIgnoredMessage({ error }: ReadyPodLogError): Text {
  if (!error.isOngoing) return text('it has stopped', '已停止');
  if (error.isRetried) return text('retries succeed', '重试已成功');
  if (error.category === 'harmless' || error.category === 'expected' || error.answered === '4xx')
    return text('usual in a healthy program', '健康的程序也常有');
  return text('too little to call a fault', '不足以判定为故障');
}
