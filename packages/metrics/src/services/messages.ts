// What is said of the service where trouble starts.
import { truncateText } from '@dod/observations';
import { composeText, joinSentences, joinTexts, SECOND_MS, type Text, text } from '@dod/runtime';
import { formatUnixTime } from '../messages/format.ts';
import { formatMetricValue } from '../messages/format-values.ts';
import type { BehaviourChange } from './behaviour-changes.ts';
import type { ServiceFault } from './classify-fault.ts';
import type { LevelShift } from './level-shifts.ts';
import type { Symptom } from './symptoms.ts';
import { getSeriesUnit, type ServiceSeries, type ServiceSignal } from './telemetry-types.ts';

const MAX_NAMES = 3;
const MAX_QUOTED_LENGTH = 110;

const SERVICE_SIGNALS: Record<ServiceSignal, Text> = {
  latency: text('latency', '延迟'),
  errors: text('error rate', '错误率'),
  traffic: text('traffic', '流量'),
  cpu: text('CPU use', 'CPU 用量'),
  memory: text('memory use', '内存用量'),
};

const formatClock = (seconds: number): string => formatUnixTime(seconds, seconds);

export function describeMeasure({ signal, statistic, side, peer }: ServiceSeries): Text {
  const [en, zh] = !peer
    ? ['', '']
    : side === 'client'
      ? [` of calls to ${peer}`, `调用 ${peer} 的`]
      : [` for ${peer}`, `响应 ${peer} 的`];
  return composeText(
    (t) => `${statistic ? `${statistic} ` : ''}${t(SERVICE_SIGNALS[signal])}${en}`,
    (t) => `${zh}${statistic === 'mean' ? '平均' : statistic ? ` ${statistic} ` : ''}${t(SERVICE_SIGNALS[signal])}`,
  );
}

function describeShift({ series, usual, current, since }: LevelShift, service: string): Text {
  const [from, to] = [usual, current].map(
    (value) => formatMetricValue(Number(value.toPrecision(2)), getSeriesUnit(series)).en,
  );
  const unit =
    series.unit === 'share'
      ? text(' of its limit', '（占上限）')
      : series.unit === 'cores'
        ? text(' cores', ' 核')
        : text('', '');
  const owner = series.service === service ? text('its', '其') : text(`${series.service}'s`, `${series.service} `);
  const moved = current < usual ? text('fell', '降至') : text('rose', '升至');
  return composeText(
    (t) =>
      `${t(owner)} ${t(describeMeasure(series))} ${t(moved)} from ${from} to ${to}${t(unit)} at ${formatClock(since)}`,
    (t) => `${t(owner)}${t(describeMeasure(series))}于 ${formatClock(since)} 从 ${from} ${t(moved)} ${to}${t(unit)}`,
  );
}

function describeStep({ subject, service }: BehaviourChange): Text {
  const isLog = subject.kind.endsWith('log');
  const name = ('message' in subject && subject.message) || subject.name;
  const quoted = truncateText(name, MAX_QUOTED_LENGTH);
  if ('over' in subject) {
    const time = formatMetricValue(subject.over, 'seconds').en;
    return subject.kind === 'transit'
      ? text(`a wait of over ${time} between ${service} and ${name}`, `${service} 与 ${name} 之间超过 ${time} 的等待`)
      : text(`over ${time} of its own work`, `超过 ${time} 的自身耗时`);
  }
  if (isLog) return text(`the log line "${quoted}"`, `日志“${quoted}”`);
  if (subject.kind === 'failure') return text('a failed span', '失败的 span');
  return subject.callee
    ? text(`the call to ${subject.callee} (${quoted})`, `对 ${subject.callee} 的调用（${quoted}）`)
    : text(`the span ${quoted}`, `span ${quoted} `);
}

function describeChange(change: BehaviourChange): Text {
  const { operation, subject, before, after, since } = change;
  const among = operation
    ? text(
        `${truncateText(operation, MAX_QUOTED_LENGTH / 2)} requests`,
        `个 ${truncateText(operation, MAX_QUOTED_LENGTH / 2)} 请求`,
      )
    : subject.kind === 'transit'
      ? text('calls', '次调用')
      : text('lines', '行日志');
  return composeText(
    (t) =>
      `since ${formatClock(since)}, ${t(describeStep(change))} is in ${after.hits} of ${after.of} ${t(among)}, against ${before.hits} of ${before.of} before`,
    (t) =>
      `自 ${formatClock(since)} 起，${t(describeStep(change))}在 ${after.of} ${t(among)}中出现 ${after.hits} 次，此前为 ${before.hits}/${before.of}`,
  );
}

const describeSymptom = ({ shift, change, service }: Symptom): Text =>
  shift ? describeShift(shift, service) : change ? describeChange(change) : text('', '');

function describeKind(service: string, fault: ServiceFault): Text {
  switch (fault.kind) {
    case 'release': {
      const { rollout, version } = fault;
      if (!rollout)
        return text(`The trouble began with version ${version} of ${service}`, `故障始于 ${service} 的版本 ${version}`);
      const at = formatClock(rollout.at.getTime() / SECOND_MS);
      return composeText(
        (t) => `The trouble began after revision ${rollout.number} of ${service} at ${at}, which ${t(rollout.change)}`,
        (t) => `故障始于 ${service} 在 ${at} 发布的版本 ${rollout.number}，该版本${t(rollout.change)}`,
      );
    }
    case 'pod':
      return text(
        `Only pod ${fault.pod} of ${service} is affected, and the other ${fault.others === 1 ? 'is' : `${fault.others} are`} not`,
        `${service} 只有 Pod ${fault.pod} 异常，其余 ${fault.others} 个正常`,
      );
    case 'surge':
      return text(`${service} is under a surge of traffic`, `${service} 的流量激增`);
    case 'cpu':
      return text(`The trouble starts with the CPU of ${service}`, `故障始于 ${service} 的 CPU`);
    case 'memory':
      return text(`The trouble starts with the memory of ${service}`, `故障始于 ${service} 的内存`);
    case 'network':
      return text(
        `Time is lost on the network path of ${service}, and not in handling requests`,
        `时间耗在 ${service} 的网络链路上，而非请求处理中`,
      );
    case 'code':
      return text(
        `${service} handles requests differently, which points to its code or its data`,
        `${service} 处理请求的方式变了，问题可能在其代码或数据`,
      );
    case 'errors':
      return text(`The errors start at ${service}`, `错误始于 ${service}`);
    case 'latency':
      return text(`The slowness starts at ${service}`, `变慢始于 ${service}`);
  }
}

export function describeFault(service: string, fault: ServiceFault, affected: Symptom[]): Text {
  const facts = joinTexts(
    [
      fault.kind === 'surge' && describeShift(fault.traffic, service),
      fault.kind === 'pod' ? describeShift(fault.shift, service) : describeSymptom(fault.symptom),
    ],
    text(', and ', '，'),
  );
  const more = affected.length - MAX_NAMES;
  const names = `${affected
    .slice(0, MAX_NAMES)
    .map((one) => one.service)
    .join(', ')}${more > 0 ? ` (+${more})` : ''}`;
  return joinSentences(
    composeText(
      (t) => `${t(describeKind(service, fault))}: ${t(facts)}.`,
      (t) => `${t(describeKind(service, fault))}：${t(facts)}。`,
    ),
    affected.length > 0 && text(`It is felt in ${names}.`, `受其影响：${names}。`),
  );
}

export function describeSlowClient(database: string, shift: LevelShift): Text {
  const { service } = shift.series;
  const rise = describeShift(shift, database);
  return composeText(
    (t) => `The likely cause is in ${database}, which ${service} uses: ${t(rise)}.`,
    (t) => `原因可能在 ${service} 所用的 ${database}：${t(rise)}。`,
  );
}

export function beganAfterCalleeMessage(
  service: string,
  callee: string,
  { number, at }: { number: number; at: Date },
): Text {
  const time = formatClock(at.getTime() / SECOND_MS);
  return text(
    `It began just after ${callee}, which ${service} calls, rolled out revision ${number} at ${time}.`,
    `故障紧随 ${service} 所调用的 ${callee} 在 ${time} 发布版本 ${number} 之后出现。`,
  );
}

export const checkCalleeAdvice = (callee: string): Text =>
  text(
    `Check whether the release of ${callee} changed its answers, and take it back if so`,
    `确认 ${callee} 的这次发布是否改变了其响应；若是，请回退`,
  );

export function nothingAbnormalMessage(series: ServiceSeries[]): Text {
  const count = new Set(series.map(({ service }) => service)).size;
  const signals = joinTexts(
    [...new Set(series.map(({ signal }) => signal))]
      .filter((one) => one !== 'traffic')
      .map((one) => SERVICE_SIGNALS[one]),
    text(', ', '、'),
  );
  return composeText(
    (t) => `a clear, lasting rise in any of ${count} measured service${count === 1 ? '' : 's'} (${t(signals)})`,
    (t) => `${count} 个受监测服务中任何明显且持续的上升（${t(signals)}）`,
  );
}

export const NO_METRIC_HISTORY_MESSAGE = text(
  "The services' metrics have no history from before the trouble, so they could not be judged.",
  '各服务的指标没有故障之前的历史数据，因此无法判断。',
);

export function tooFewSamplesMessage(services: string[], since: number): Text {
  const names = services.slice(0, MAX_NAMES).join(', ');
  return text(
    `There are too few samples of ${names} since ${formatClock(since)} to tell how much of the time is spent there.`,
    `${names} 自 ${formatClock(since)} 以来的样本太少，无法判断有多少时间耗在其中。`,
  );
}

export const traceStoreFailedMessage = (store: string, reason: string | undefined): Text =>
  text(
    `Traces could not be read from ${store}: ${reason ?? 'it did not answer in time'}.`,
    `无法从 ${store} 读取链路：${reason ?? '未及时响应'}。`,
  );

export const FAULT_ADVICE_MESSAGES = {
  cpu: text(
    'Find what is using the CPU. If it is real load, raise the limit or add replicas',
    '查明 CPU 的消耗来源；若是真实负载，请提高上限或增加副本',
  ),
  memory: text(
    'Take a heap profile before a restart frees the memory, and raise the limit if the use is real',
    '在重启释放内存之前先采集堆快照；若是真实用量，请提高上限',
  ),
  network: text(
    "Compare round trips to its pods with those to their neighbours, and check its sidecar and its node's link",
    '对比到其 Pod 与相邻 Pod 的往返时延，并检查其边车和所在节点的链路',
  ),
  code: text(
    'Compare a trace from before with one from after, and look for a change of code, flags or data at that time',
    '对比前后各一条链路，并查找当时代码、开关或数据的变更',
  ),
  errors: text('Read its log from that time', '查看其当时的日志'),
  latency: text(
    'Look for what it waits on that has no metrics, such as a lock, a pool or an outside service',
    '查找它在等待的、没有指标的对象，例如锁、连接池或外部服务',
  ),
  rollBack: text('Return it to the version before', '将其回滚到上一个版本'),
  rollBackRisk: text(
    'Replaces the pods, and takes back everything else in the new revision',
    '会重建 Pod，并撤销新版本中的其他所有变更',
  ),
  addCapacity: text('Find who sends the traffic, and add replicas or limit it', '查明流量来源，并增加副本或限流'),
  raiseAutoscaler: text(
    "Find who sends the traffic, and raise its autoscaler's bounds if it is real",
    '查明流量来源；若是真实流量，请提高自动扩缩容的范围',
  ),
  scaleRisk: text('Adds load on what it calls', '会增加其下游的负载'),
  replacePod: text('Take that instance out of service, and replace it', '将该实例摘除并替换'),
  deleteRisk: text('Drops its requests in flight, and the state that shows why', '会中断其正在处理的请求，并丢失现场'),
};
