// "What is open?" is about the record, and so needs no cluster and no model.

import { SEVERITIES, type Severity } from '@dod/alerts';
import { type ClusterConfig, findClusterConfig } from '@dod/config';
import type { Answer } from '@dod/events';
import { OPEN_INCIDENT_STATES } from '@dod/lifecycle';
import { formatDuration } from '@dod/runtime';
import { incidents, STATED_CAUSE_COLUMNS } from '@dod/store';
import { and, desc, eq, inArray, sql } from 'drizzle-orm';
import type { Dependencies } from '../dependencies.ts';
import * as messages from './messages.ts';
import { normalizeQuestion } from './parse-question.ts';
import { buildRuleAnswer, type QuestionTurn } from './question-turn.ts';

export interface OpenIncidentsQuery {
  severities: Severity[];
  /** A namespace, a workload, a team or a cluster. */
  name: string | undefined;
}

const SHOWN = 30;
const CUE =
  /\b(?:incidents?|alerts|alarms|any alert|alerting|firing|open|unresolved|ongoing|outstanding)\b|告警|报警|事件|未(?:结束|解决|关闭|处理)/;
const NOT_A_LISTING = /^(?:what(?: is|'s) an?|open an?|what are (?:incidents|alerts)\W*$)(?![a-z])|什么是/;
const PLACE = /\b(?:in|for|on|about) (?:the )?(?:namespace |cluster |team )?([a-z0-9][a-z0-9.-]*[a-z0-9])/;
const CHINESE_PLACE = /^([a-z0-9][a-z0-9.-]*) ?(?=\p{Script=Han})/u;
const VOCABULARY = new Set(
  `active alarms alert alerting alerts all an and any anything are at cluster clusters count critical current currently do
  firing get give have how i in incident incidents info is issues list many me moment my namespace now ongoing open or our
  outstanding please problems progress right s show still team tell that the there unresolved warning we what whats which`.split(
    /\s+/,
  ),
);
const CHINESE_VOCABULARY =
  /未(?:结束|解决|关闭|处理)|命名空间|有没有|告警|报警|事件|问题|故障|哪些|什么|多少|几个|列出|查看|显示|看看|一下|当前|目前|现在|所有|全部|集群|正在|触发|严重|警告|[请有的还个条吗呢在里中都是]/g;
const SEVERITY_CUES: Record<Severity, RegExp> = {
  critical: /critical|严重/,
  warning: /warning|警告/,
  info: /\binfo\b/,
};

/** Undefined unless every word of the question is understood, since another may be a condition. */
export function parseOpenIncidentsQuery(question: string): OpenIncidentsQuery | undefined {
  const text = normalizeQuestion(question);
  const [place = '', word] = PLACE.exec(text) ?? CHINESE_PLACE.exec(text) ?? [];
  const name = word && !VOCABULARY.has(word) ? word : undefined;
  const rest = text.replace(place, ' ');
  const left = rest.replace(CHINESE_VOCABULARY, ' ').match(/[\p{L}\p{N}]+/gu) ?? [];
  if (!CUE.test(rest) || NOT_A_LISTING.test(text) || !left.every((one) => VOCABULARY.has(one))) return undefined;
  return { severities: SEVERITIES.filter((one) => SEVERITY_CUES[one].test(rest)), name };
}

/** The most urgent first. A cluster with no name stands for all that this dod-agent has on record. */
export async function answerOpenIncidents(
  { store, config, clock }: Dependencies,
  cluster: ClusterConfig,
  turn: QuestionTurn,
  { severities, name }: OpenIncidentsQuery,
): Promise<Answer> {
  const { id, severity, state, title, createdAt, namespace, team, subject } = incidents;
  const labels = cluster === findClusterConfig(config, '') ? [cluster.name, ''] : [cluster.name];
  const names = sql`array[${namespace}, ${subject} ->> 'name', lower(${team}), lower(${incidents.cluster})]`;
  const where = and(
    inArray(state, [...OPEN_INCIDENT_STATES]),
    cluster.name ? inArray(incidents.cluster, labels) : undefined,
    turn.namespace ? eq(namespace, turn.namespace) : undefined,
    severities.length > 0 ? inArray(severity, severities) : undefined,
    name ? sql`${name} = any(${names})` : undefined,
  );
  const total = await store.query((db) => db.$count(incidents, where));
  const rows = await store.query((db) =>
    db
      .select({ id, severity, state, title, createdAt, cause: STATED_CAUSE_COLUMNS.rootCause })
      .from(incidents)
      .where(where)
      .orderBy(sql`array_position(array['critical', 'warning'], ${severity})`, desc(incidents.number))
      .limit(SHOWN),
  );

  const oneLine = (text: string): string => text.replace(/\s+/g, ' ');
  const lines = rows.flatMap((row) => [
    `  ${row.id} [${row.severity}] ${oneLine(row.title)}: ${row.state}, ${formatDuration(+clock() - +row.createdAt)}`,
    ...(row.cause ? [`    ${oneLine(row.cause)}`] : []),
  ]);
  const more = total > rows.length ? [`  ${messages.moreRowsMessage(total - rows.length)[turn.language]}`] : [];
  const narrowed = [...severities, cluster.name, turn.namespace, name].filter(Boolean).join(', ');
  return buildRuleAnswer(turn, 'completed', [messages.openIncidentsHeading(total, narrowed), ...lines, ...more], {
    sources: [{ source: 'dod incidents' }],
  });
}
