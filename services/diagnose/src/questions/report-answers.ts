// Answers from a fresh diagnosis of the place that a question is about.
import {
  describeOpenIncidents,
  describeStoredDiagnosis,
  findIncidentsInPlace,
  type RecordContext,
  renderReportExcerpt,
} from '@dod/answers';
import type { Answer } from '@dod/events';
import { investigate } from '@dod/investigation';
import { formatPlace, type QuestionPlace, type QuestionQuery } from '@dod/questions';
import type { Text } from '@dod/runtime';
import * as messages from './messages.ts';
import { buildRuleAnswer, type OpenedCluster, type QuestionTurn } from './question-turn.ts';

/** A fault that shows only in an alert's metrics is not found by a fresh look, so the record is given as well. */
async function describeRecord(
  record: RecordContext,
  place: QuestionPlace,
  intent: QuestionQuery['intent'],
): Promise<Text[]> {
  const { shown, total } = await findIncidentsInPlace(record, place);
  if (!shown[0]) return [];
  const { lines } =
    total === 1 ? await describeStoredDiagnosis(record, shown[0], intent) : await describeOpenIncidents(record, place);
  return lines;
}

export async function answerWithReport(
  turn: QuestionTurn,
  intent: QuestionQuery['intent'],
  given: QuestionPlace,
  { opened, cluster, record }: { opened: OpenedCluster; cluster: string; record: RecordContext | undefined },
): Promise<Answer> {
  const { language } = turn;
  const place = { ...given, incidentId: undefined };
  const { namespace, target } = place;
  const context = turn.isForwarded ? turn.cluster : opened.context;
  const found = await investigate({ ...opened, context, scope: { namespace, target }, language });
  // Without its context, a report says that nothing was diagnosed, and not that no fault or change was found.
  const isUnread = found.isScopeUnread && found.condition === 'unknown';
  const report = isUnread ? { ...found.report, context: undefined } : found.report;
  const isClean = report.findings.length === 0 && intent !== 'changes';
  const recorded =
    isClean && record ? await describeRecord(record, { ...place, cluster: cluster || undefined }, intent) : [];
  const heading = messages.reportHeading(intent, formatPlace(place), cluster);
  const fresh = renderReportExcerpt(report, intent, language);
  const lines =
    recorded.length > 0 ? [heading, ...recorded, '', messages.FRESH_LOOK_MESSAGE, ...fresh] : [heading, ...fresh];
  const sources = report.findings.flatMap(({ evidence }) => evidence);
  return buildRuleAnswer(turn, report.status, lines, { sources, report });
}
