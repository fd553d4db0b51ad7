// What an alert says is wrong, and by how much, from its name and its free text.

import type { ObjectRef } from '@dod/cluster';
import type { UnverifiedQuote } from '@dod/observations';
import type { ClusterSnapshot, FiringAlert } from '../types/index.ts';
import { quoteEvidence } from './evidence-quotes.ts';
import { getWorkloadRef } from './workloads.ts';

/** The first that fits an alert's name decides, and failing that the first that fits its text. */
const KINDS = [
  [
    'loss',
    /retrans|packet.?(?:loss|drop)|(?:dropped|lost) packets|network.?(?:receive|transmit).?(?:err|drop)|丢包|重传/i,
  ],
  ['cpu', /cpu|throttl/i],
  ['latency', /latenc|slow|response.?time|duration|\bp(?:50|9\d)|\brtt\b|delay|延迟|耗时|响应时间/i],
  ['errors', /error|5xx|success.?rate|failure.?rat|错误率|成功率/i],
  ['packets', /\dpps|packets/i],
  ['throughput', /throughput|traffic|\b[rq]ps\b|request.?rate|吞吐|流量/i],
] as const;

export interface MetricChange {
  /** In milliseconds, if it is a time. */
  before: number;
  after: number;
  /** It is about the slowest requests only. */
  isTail: boolean;
  words: string;
}

export interface AlertSymptom {
  kind: (typeof KINDS)[number][0];
  alert: FiringAlert;
  /** The line that says most. */
  line: string;
  figures: MetricChange[];
}

const AMOUNT = String.raw`(?<![\w.])(\d{1,12}(?:\.\d{1,12})?) ?(ms|[µu]s|s\b)?`;
const RISE = new RegExp(String.raw`${AMOUNT}[a-z/% ]{0,10}(?:->|→|=>| to |[升增]至|到)[a-z=: ]{0,12}${AMOUNT}`, 'i');
const AGAINST = new RegExp(
  String.raw`${AMOUNT}[a-z/%,;( ]{0,12}(?:up from|baseline|normal(?:ly)?|usual(?:ly)?|was)[a-z=: ]{0,6}${AMOUNT}`,
  'i',
);
const MILLISECONDS: Record<string, number> = { s: 1000, us: 0.001, µs: 0.001 };

function parseMetricChange(clause: string): MetricChange[] {
  const rise = RISE.exec(clause);
  const [words, ...parts] = rise ?? AGAINST.exec(clause) ?? [];
  const [one, other] = [0, 2].map((at) => Number(parts[at]) * (MILLISECONDS[parts[at + 1] ?? ''] ?? 1)) as [
    number,
    number,
  ];
  const [before, after] = rise ? [one, other] : [other, one];
  return words ? [{ before, after, words, isTail: /p9\d|9\dth/i.test(clause) }] : [];
}

export function parseAlertSymptoms(alert: FiringAlert): AlertSymptom[] {
  const reported = alert.lines.slice(1).filter((line) => !/^https?:/.test(line));
  const kindIn = (text: string): AlertSymptom['kind'] | undefined => KINDS.find(([, sign]) => sign.test(text))?.[0];
  const named = kindIn(alert.name);
  const kind = named === undefined || named === 'throughput' ? (kindIn(reported.join(' ')) ?? named) : named;
  if (!kind || /^Kube(?!API)/.test(alert.name)) return [];
  const figures = reported.flatMap((line) => line.split(/[|\n]/)).flatMap(parseMetricChange);
  return [{ kind, alert, figures, line: reported.find((line) => /\d/.test(line)) ?? reported[0] ?? alert.name }];
}

export const getChangeRatio = ({ before, after }: MetricChange): number => after / Math.max(before, 0.001);

/** The figure that rose most. */
export const findLargestRise = (symptoms: AlertSymptom[]): MetricChange | undefined =>
  symptoms.flatMap(({ figures }) => figures).sort((one, other) => getChangeRatio(other) - getChangeRatio(one))[0];

export const quoteSymptoms = (symptoms: AlertSymptom[]): UnverifiedQuote[] =>
  symptoms.slice(0, 4).flatMap(({ alert, line }) => quoteEvidence(alert, line));

/** Everything that raised an alert about its speed, its errors or its traffic. */
export const listDegradedWorkloads = ({ allWorkloads, alertsAbout }: ClusterSnapshot): ObjectRef[] =>
  allWorkloads.map(getWorkloadRef).filter((ref) => alertsAbout(ref).flatMap(parseAlertSymptoms).length > 0);
