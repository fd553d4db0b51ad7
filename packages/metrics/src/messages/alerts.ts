// The sentences that explain an alert from its own expression.
import { composeText, joinTexts, type Text, text } from '@dod/runtime';
import type { RatioSide } from '../alerts/breakdown.ts';
import type { CapacityUsage } from '../alerts/capacity.ts';
import type { TimestampCondition } from '../alerts/timestamp-conditions.ts';
import { formatUnixTime } from './format.ts';
import { formatDurationSeconds, formatMetricValue } from './format-values.ts';

/** A side of a ratio that moved by less than this share has held. */
const HELD_WITHIN = 0.15;

const timeAgo = (at: number, now: number): Text =>
  composeText(
    (t) => `${formatUnixTime(at, now)} (${t(formatDurationSeconds(now - at))} ago)`,
    (t) => `${formatUnixTime(at, now)}（${t(formatDurationSeconds(now - at))}前）`,
  );

export function againstThresholdMessage(operator: string, threshold: Text): Text | undefined {
  if (operator === '==') return undefined;
  if (operator === '!=')
    return composeText(
      (t) => `where ${t(threshold)} is expected`,
      (t) => `预期为 ${t(threshold)}`,
    );
  const isAbove = operator.startsWith('>');
  return composeText(
    (t) => `${isAbove ? 'above' : 'below'} its threshold of ${t(threshold)}`,
    (t) => `${isAbove ? '高于' : '低于'}阈值 ${t(threshold)}`,
  );
}

export const changedAtMessage = (usual: Text, at: number, now: number): Text =>
  composeText(
    (t) => `it was usually ${t(usual)} until ${t(timeAgo(at, now))}`,
    (t) => `在 ${t(timeAgo(at, now))}之前通常为 ${t(usual)}`,
  );

export const driftedMessage = (from: Text, seconds: number, crossedAt: number | undefined, now: number): Text =>
  composeText(
    (t) =>
      `it has moved gradually from ${t(from)} over ${t(formatDurationSeconds(seconds))}${crossedAt ? `, and crossed at ${formatUnixTime(crossedAt, now)}` : ''}`,
    (t) =>
      `在 ${t(formatDurationSeconds(seconds))}内从 ${t(from)} 逐渐变化${crossedAt ? `，于 ${formatUnixTime(crossedAt, now)} 越过阈值` : ''}`,
  );

export const firstSeenMessage = (at: number, now: number): Text =>
  composeText(
    (t) => `it has been so since its first value, at ${t(timeAgo(at, now))}`,
    (t) => `自 ${t(timeAgo(at, now))}首次有数据起即如此`,
  );

export const andUnlessClauseChangedMessage = (metric: string, value: Text, history: Text): Text =>
  composeText(
    (t) => `The rule's other condition, on ${metric}, is at ${t(value)}; ${t(history)}.`,
    (t) => `规则中关于 ${metric} 的另一条件当前值为 ${t(value)}；${t(history)}。`,
  );

export const SCRAPE_TARGET_DOWN_MESSAGE = text('Prometheus cannot scrape that target.', 'Prometheus 无法抓取该目标。');
export const SCRAPE_TARGET_UP_MESSAGE = text('Prometheus still scrapes that target.', 'Prometheus 仍能抓取该目标。');

export const unchangedForMessage = (seconds: number): Text =>
  composeText(
    (t) => `it has been so for at least ${t(formatDurationSeconds(seconds))}`,
    (t) => `已持续至少 ${t(formatDurationSeconds(seconds))}`,
  );

interface Headline {
  subject: string;
  value: Text;
  comparison: Text | undefined;
  history: Text | undefined;
  /** Set when the value is not the present one. */
  wasAt: string | undefined;
}

export function alertHeadlineMessage({ subject, value, comparison, history, wasAt }: Headline): Text {
  const now = composeText(
    (t) => (wasAt ? `${subject} was ${t(value)} at ${wasAt}` : `${subject} is ${t(value)}`),
    (t) => (wasAt ? `${subject} 在 ${wasAt} 为 ${t(value)}` : `${subject} 当前为 ${t(value)}`),
  );
  const whole = joinTexts([joinTexts([now, comparison], text(', ', '，')), history], text('; ', '；'));
  return composeText(
    (t) => `${t(whole)}.`,
    (t) => `${t(whole)}。`,
  );
}

export const recoveredMessage = (value: Text): Text =>
  composeText(
    (t) => `It is back at ${t(value)}.`,
    (t) => `现已回到 ${t(value)}。`,
  );

export const sameYesterdayMessage = (value: Text): Text =>
  composeText(
    (t) => `At this time yesterday it was ${t(value)} too.`,
    (t) => `昨天同一时间也达到了 ${t(value)}。`,
  );

function describeSide({ before, after, unit }: RatioSide): Text {
  const [from, to] = [formatMetricValue(before, unit), formatMetricValue(after, unit)];
  if (Math.abs(after - before) <= HELD_WITHIN * Math.abs(before))
    return composeText(
      (t) => `held near ${t(to)}`,
      (t) => `保持在 ${t(to)} 左右`,
    );
  return composeText(
    (t) => `${after > before ? 'rose' : 'fell'} from ${t(from)} to ${t(to)}`,
    (t) => `从 ${t(from)} ${after > before ? '升至' : '降至'} ${t(to)}`,
  );
}

/** `outcome` holds the labels that most of the change has, such as a status code. */
export const ratioSidesMessage = (numerator: RatioSide, denominator: RatioSide, outcome: string): Text =>
  composeText(
    (t) =>
      `The numerator ${t(describeSide(numerator))}${outcome && (numerator.after < numerator.before ? ` as ${outcome} rose` : `, mostly as ${outcome}`)}, and the denominator ${t(describeSide(denominator))}.`,
    (t) =>
      `分子${t(describeSide(numerator))}${outcome && (numerator.after < numerator.before ? `，而 ${outcome} 增多` : `，主要为 ${outcome}`)}；分母${t(describeSide(denominator))}。`,
  );

export const subjectPrefixedMessage = (subject: string, sentence: Text): Text =>
  composeText(
    (t) => `${subject}: ${t(sentence)}`,
    (t) => `${subject}：${t(sentence)}`,
  );

export const usualToCurrentValueMessage = (usual: Text | undefined, current: Text): Text =>
  composeText(
    (t) => (usual ? ` (${t(usual)} to ${t(current)})` : ` (${t(current)})`),
    (t) => (usual ? `（${t(usual)} → ${t(current)}）` : `（${t(current)}）`),
  );

export const culpritShareMessage = (culprits: Text[], share: number, isChange: boolean, others: string): Text => {
  const percent = `${Math.min(100, Math.round(share * 100))}%`;
  const names = joinTexts(culprits, text(' and ', '和 '));
  return composeText(
    (t) =>
      `${t(names)} account${culprits.length === 1 ? 's' : ''} for ${percent} of ${isChange ? 'the change' : 'it'}${others && `, with ${others}`}.`,
    (t) => `${t(names)}占${isChange ? '变化' : '总量'}的 ${percent}${others && `，同时集中在 ${others}`}。`,
  );
};

export const spreadEvenlyMessage = (labels: string[]): Text =>
  text(`It is spread evenly across ${labels.join(', ')}.`, `在 ${labels.join('、')} 上分布均匀。`);

export const spreadWidelyMessage = (labels: string[]): Text =>
  text(
    `It is spread across ${labels.join(', ')}, and no few values account for it.`,
    `分散在 ${labels.join('、')} 上，并非由少数取值造成。`,
  );

export const dominantLabelsMessage = (labels: string): Text =>
  text(`Most of it has ${labels}.`, `其中大部分为 ${labels}。`);

export function capacityUsedMessage({ unit, isFree, amount, limit, forecast }: CapacityUsage, now: number): Text {
  const [part, whole] = [
    formatMetricValue(amount, unit),
    limit === undefined ? undefined : formatMetricValue(limit, unit),
  ];
  const state = composeText(
    (t) =>
      `${t(part)}${whole ? ` of ${t(whole)}` : ''} ${unit === 'number' ? 'are' : 'is'} ${isFree ? 'left' : 'in use'}`,
    (t) => `${whole ? `共 ${t(whole)}，` : ''}${isFree ? '剩余' : '已用'} ${t(part)}`,
  );
  if (!forecast)
    return composeText(
      (t) => `${t(state)}.`,
      (t) => `${t(state)}。`,
    );
  const [rate, left, at] = [
    formatMetricValue(forecast.perHour, unit),
    formatDurationSeconds(forecast.secondsLeft),
    formatUnixTime(now + forecast.secondsLeft, now),
  ];
  return composeText(
    (t) => `${t(state)}; at ${t(rate)} an hour it runs out in ${t(left)}, at about ${at}.`,
    (t) => `${t(state)}；按每小时 ${t(rate)} 的速度，将在 ${t(left)}后（约 ${at}）耗尽。`,
  );
}

export function timestampIsMessage(
  subject: string,
  { metric, at, isExpiry }: TimestampCondition,
  isCertificate: boolean,
  now: number,
): Text {
  const [date, span, isOver] = [formatUnixTime(at, Infinity), formatDurationSeconds(Math.abs(at - now)), at <= now];
  const verb = isExpiry ? text(isOver ? 'expired on' : 'expires on', '的到期时间为') : text('is', '为');
  const what = isCertificate ? text('the certificate', '证书') : text(metric, `${metric} `);
  return composeText(
    (t) => `${subject}: ${t(what)} ${t(verb)} ${date}, ${isOver ? `${t(span)} ago` : `in ${t(span)}`}.`,
    (t) => `${subject}：${t(what)}${t(verb)} ${date}，即 ${t(span)}${isOver ? '前' : '后'}。`,
  );
}

export const usedFasterSinceMessage = (at: number, now: number): Text =>
  composeText(
    (t) => `This began at ${t(timeAgo(at, now))}.`,
    (t) => `这一变化始于 ${t(timeAgo(at, now))}。`,
  );

export const thresholdIsMessage = (threshold: Text): Text =>
  composeText(
    (t) => `The rule's threshold is ${t(threshold)}.`,
    (t) => `规则的阈值为 ${t(threshold)}。`,
  );

export const seriesEndedMessage = (name: string, selector: string, labels: string, at: number, now: number): Text =>
  composeText(
    (t) =>
      `${name}: ${selector} has had no value since ${t(timeAgo(at, now))}.${labels && ` The last came from ${labels}.`}`,
    (t) => `${name}：${selector} 自 ${t(timeAgo(at, now))}起没有数据。${labels && `最后的数据来自 ${labels}。`}`,
  );

export const seriesNeverSeenMessage = (name: string, selector: string, seconds: number): Text =>
  composeText(
    (t) => `${name}: ${selector} has had no value in the last ${t(formatDurationSeconds(seconds))}.`,
    (t) => `${name}：${selector} 在最近 ${t(formatDurationSeconds(seconds))}内没有数据。`,
  );

export const withinThresholdMessage = (subject: string, value: Text): Text =>
  composeText(
    (t) => `${subject} is ${t(value)}, and did not break its rule at any time that was read`,
    (t) => `${subject} 当前为 ${t(value)}，在所读取的时间内均未触发规则`,
  );

export const inspectCulpritsMessage = (labels: string): Text =>
  text(
    `Look at what changed for ${labels}, which behaves unlike the rest`,
    `${labels} 与其余部分表现不同，请检查其近期变更`,
  );
export const compareReleaseMessage = (labels: string): Text =>
  text(
    `Compare ${labels} with the release before it, and roll it back if it is new`,
    `将 ${labels} 与上一个版本对比；若为新发布，请回滚`,
  );
export const inspectSharedCauseMessage = (time: string): Text =>
  text(
    `Look for a release, a change of settings or a failing dependency at about ${time}`,
    `请检查 ${time} 前后是否有发布、配置变更或依赖故障`,
  );
export const FREE_OR_RAISE_LIMIT_MESSAGE = text(
  'Free some of it, or raise the limit, before it runs out',
  '请在耗尽之前释放一部分，或调高上限',
);
export const RENEW_CERTIFICATE_MESSAGE = text(
  'Renew the certificate. If that is automatic, see why it has not happened',
  '请续期证书；若为自动续期，请查明未续期的原因',
);
export const CHECK_SCRAPE_TARGET_MESSAGE = text(
  'Check that the program runs and is scraped, and that the metric was not renamed',
  '确认程序正在运行且被抓取，并确认指标未被改名',
);
