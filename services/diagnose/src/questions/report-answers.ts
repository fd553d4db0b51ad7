// Answers from a fresh diagnosis of the place that a question is about.
import {
  describeOpenIncidents,
  describeStoredDiagnosis,
  findIncidentsInPlace,
  type RecordContext,
  renderReportExcerpt,
} from '@dod/answers';
import type { Answer } from '@dod/events';
import { type InvestigationRequest, investigate, type Report } from '@dod/investigation';
import { formatPlace, type QuestionPlace, type QuestionQuery } from '@dod/questions';
import type { Text } from '@dod/runtime';
import * as messages from './messages.ts';
import { buildRuleAnswer, type OpenedCluster, type QuestionTurn } from './question-turn.ts';

interface ScopedReport {
  report: Report;
  /** False when nothing shows that the report concerns what was asked about. */
  isAboutScope: boolean;
}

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

const hasFindingIn = ({ findings }: Report, { namespace, target }: QuestionPlace): boolean =>
  findings
    .flatMap(({ resource, affects }) => [resource, ...affects])
    .some((one) => (!namespace || one.namespace === namespace) && (!target || one.name === target.name));

/** With no cluster to look a name up in, what was read as a namespace may be a service, so both are tried. */
async function diagnoseFromMetrics(request: InvestigationRequest): Promise<ScopedReport> {
  const { report } = await investigate(request);
  const { namespace, target } = request.scope;
  const isAboutScope = hasFindingIn(report, request.scope);
  if (isAboutScope || target || !namespace) return { report, isAboutScope };
  return diagnoseFromMetrics({
    ...request,
    scope: { namespace: undefined, target: { kind: 'Workload', name: namespace } },
  });
}

async function diagnose(request: InvestigationRequest): Promise<ScopedReport> {
  if (!request.source) return diagnoseFromMetrics(request);
  const { report, isScopeUnread, condition } = await investigate(request);
  // Without its context, a report says that nothing was diagnosed, and not that no fault or change was found.
  const isUnread = isScopeUnread && condition === 'unknown';
  return { report: isUnread ? { ...report, context: undefined } : report, isAboutScope: true };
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
  const { report, isAboutScope } = await diagnose({ ...opened, context, scope: { namespace, target }, language });
  const isClean = (report.findings.length === 0 || !isAboutScope) && intent !== 'changes';
  const recorded =
    isClean && record ? await describeRecord(record, { ...place, cluster: cluster || undefined }, intent) : [];
  const heading = messages.reportHeading(intent, formatPlace(place), cluster);
  // With no cluster, a name cannot be checked. "No faults" would then be said of a mistyped one too.
  if (!isAboutScope) {
    const lines = [heading, ...recorded, messages.NOT_FOUND_IN_METRICS_MESSAGE, ...report.limitations];
    return buildRuleAnswer(turn, 'partial', lines);
  }
  const fresh = renderReportExcerpt(report, intent, language);
  const lines =
    recorded.length > 0 ? [heading, ...recorded, '', messages.FRESH_LOOK_MESSAGE, ...fresh] : [heading, ...fresh];
  const sources = report.findings.flatMap(({ evidence }) => evidence);
  return buildRuleAnswer(turn, report.status, lines, { sources, report });
}
