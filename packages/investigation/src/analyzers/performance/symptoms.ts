// What an alert says is wrong, and by how much, from its name and its free text.

import type { Ref } from '@dod/cluster';
import type { Quote } from '@dod/observations';
import { quote, type Scene } from '../../analyzer.ts';
import type { FiringAlert } from '../../signs/alerts.ts';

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

export interface Figure {
  /** In milliseconds, if it is a time. */
  before: number;
  after: number;
  /** It is about the slowest requests only. */
  isTail: boolean;
  words: string;
}

export interface Symptom {
  kind: (typeof KINDS)[number][0];
  alert: FiringAlert;
  /** The line that says most. */
  line: string;
  figures: Figure[];
}

const AMOUNT = String.raw`(?<![\w.])(\d{1,12}(?:\.\d{1,12})?) ?(ms|[µu]s|s\b)?`;
const RISE = new RegExp(String.raw`${AMOUNT}[a-z/% ]{0,10}(?:->|→|=>| to |[升增]至|到)[a-z=: ]{0,12}${AMOUNT}`, 'i');
const AGAINST = new RegExp(
  String.raw`${AMOUNT}[a-z/%,;( ]{0,12}(?:up from|baseline|normal(?:ly)?|usual(?:ly)?|was)[a-z=: ]{0,6}${AMOUNT}`,
  'i',
);
const MILLISECONDS: Record<string, number> = { s: 1000, us: 0.001, µs: 0.001 };

function figureIn(clause: string): Figure[] {
  const rise = RISE.exec(clause);
  const [words, ...parts] = rise ?? AGAINST.exec(clause) ?? [];
  const [one, other] = [0, 2].map((at) => Number(parts[at]) * (MILLISECONDS[parts[at + 1] ?? ''] ?? 1)) as [
    number,
    number,
  ];
  const [before, after] = rise ? [one, other] : [other, one];
  return words ? [{ before, after, words, isTail: /p9\d|9\dth/i.test(clause) }] : [];
}

export function symptomOf(alert: FiringAlert): Symptom[] {
  const said = alert.lines.slice(1).filter((line) => !/^https?:/.test(line));
  const kindIn = (text: string): Symptom['kind'] | undefined => KINDS.find(([, sign]) => sign.test(text))?.[0];
  const named = kindIn(alert.name);
  const kind = named === undefined || named === 'throughput' ? (kindIn(said.join(' ')) ?? named) : named;
  if (!kind || /^Kube(?!API)/.test(alert.name)) return [];
  const figures = said.flatMap((line) => line.split(/[|\n]/)).flatMap(figureIn);
  return [{ kind, alert, figures, line: said.find((line) => /\d/.test(line)) ?? said[0] ?? alert.name }];
}

export const ratioOf = ({ before, after }: Figure): number => after / Math.max(before, 0.001);

/** The figure that rose most. */
export const worstOf = (symptoms: Symptom[]): Figure | undefined =>
  symptoms.flatMap(({ figures }) => figures).sort((one, other) => ratioOf(other) - ratioOf(one))[0];

export const quoteAll = (symptoms: Symptom[]): Quote[] =>
  symptoms.slice(0, 4).flatMap(({ alert, line }) => quote(alert, line));

/** Everything that raised an alert about its speed, its errors or its traffic. */
export const disturbed = ({ neighbours, alertsAbout }: Scene): Ref[] =>
  neighbours.map(({ resource }) => resource).filter((ref) => alertsAbout(ref).flatMap(symptomOf).length > 0);
