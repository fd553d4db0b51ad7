import { toObjectKey, toObjectRef } from '@dod/cluster';
import { createQuoteVerifier } from '@dod/observations';
import { groupBy, type Language, type Text } from '@dod/runtime';
import { toConfidence } from '../causes/certainty.ts';
import { findLatestRollout } from '../checks/recent-rollouts.ts';
import { getWorkloadRef } from '../checks/workloads.ts';
import type { FailedRead } from '../collect/cluster-reader.ts';
import { truncateEnd } from '../messages/format.ts';
import * as messages from '../messages/report.ts';
import { describeSpecChange } from '../messages/rollout.ts';
import { listCustomResourceLimitations } from '../operators/report-limitations.ts';
import { rateConclusionSeverity } from '../ranking/finding-severity.ts';
import { withReportSummary } from '../render/summary.ts';
import type {
  ClusterSnapshot,
  InvestigationRequest,
  InvestigationResult,
  RankedCauses,
  Report,
  ReportContext,
} from '../types/index.ts';
import { MAX_ROOT_CAUSE_LENGTH } from '../types/report.ts';
import { buildChangeTimeline } from './change-timeline.ts';
import { summarizeLogs } from './log-summary.ts';

const MAX_ROLLOUTS = 10;
const MAX_LIMITATIONS = 20;

const quoteForShell = (word: string): string =>
  /^[\w@:./-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;

/** One limitation for each reason, as an unreachable cluster fails every read alike. */
function describeFailedReads(failedReads: FailedRead[], kubectl: (args: string) => string): Text[] {
  // kubectl starts its errors with this word, and other sources give the same reason without it.
  const byReason = groupBy(failedReads, ({ reason }) => reason?.en.replace(/^error: /, ''));
  return [...byReason.values()]
    .slice(0, MAX_LIMITATIONS)
    .map(([{ command, reason }, ...others]) =>
      messages.clusterReadFailedMessage(kubectl(command), others.length, reason),
    );
}

function listRollouts({ allWorkloads, now }: ClusterSnapshot, language: Language): ReportContext['rollouts'] {
  return allWorkloads
    .flatMap((workload) => {
      const rollout = findLatestRollout(workload, now);
      if (!rollout) return [];
      const changes = rollout.changes.map((one) => describeSpecChange(one)[language]);
      return [{ resource: workload.resource, revision: rollout.number, at: rollout.at.toISOString(), changes }];
    })
    .sort((one, other) => other.at.localeCompare(one.at))
    .slice(0, MAX_ROLLOUTS);
}

/** Stage 4: check each quote against its observation, and write the report in one language. */
export function buildReport(
  snapshot: ClusterSnapshot,
  ranked: RankedCauses,
  failedReads: FailedRead[],
  { language, context, source, alerts = [] }: InvestigationRequest,
): InvestigationResult {
  const kubectl = (args: string): string => `kubectl ${context ? `--context ${quoteForShell(context)} ` : ''}${args}`;
  const file = createQuoteVerifier();
  const { conclusions } = ranked;
  const { metrics } = snapshot;
  const { custom } = snapshot;
  const customLimitations = listCustomResourceLimitations(snapshot, conclusions.length > 0, kubectl);
  // With no cluster, only an alert or a service's metrics show that the target exists.
  const isUnseen = source
    ? !snapshot.exists
    : snapshot.scope.target &&
      alerts.length === 0 &&
      metrics?.measured.length === 0 &&
      metrics.limitations.length === 0;
  const isAbsent = isUnseen && failedReads.length + customLimitations.length === 0 && conclusions.length === 0;
  const unread = [
    ...describeFailedReads(failedReads, kubectl),
    ...customLimitations,
    ...(metrics?.limitations ?? []),
    ...(snapshot.logHistory?.limitations ?? []),
  ];
  const describeAbsence = source ? messages.targetNotFoundMessage : messages.targetNotMeasuredMessage;
  const limitations = isAbsent ? [describeAbsence(snapshot.scope)] : unread;
  const targeted = new Set(snapshot.targeted.map(({ resource }) => toObjectKey(resource)));
  const candidates = snapshot.candidates.filter(({ resource }) => targeted.has(toObjectKey(resource)));
  const pending = (snapshot.scope.target ? [custom.target ?? []].flat() : custom.resources).filter(
    (one) =>
      custom.healthOf(one).state === 'pending' && (one === custom.target || !(one.owner || custom.isPastRun(one))),
  );
  const named = new Set(conclusions.flatMap(({ resource, affects }) => [resource, ...affects].map(toObjectKey)));

  const logs = summarizeLogs(snapshot, conclusions, language);

  const report: Report = {
    status: limitations.length > 0 ? 'partial' : 'completed',
    findings: conclusions.map((one) => ({
      cause: one.cause,
      resource: toObjectRef(one.resource),
      signature: [one.cause, toObjectKey(one.resource), one.detail].filter(Boolean).join(':'),
      foundBy: 'code',
      ...(one.metricRank !== undefined && { fromMetrics: true as const }),
      rootCause: truncateEnd(one.rootCause[language], MAX_ROOT_CAUSE_LENGTH),
      severity: rateConclusionSeverity(one, snapshot),
      confidence: toConfidence(one.certainty),
      evidence: file.verifyQuotes(one.evidence),
      affects: one.affects.map(toObjectRef),
      outage: one.outage,
      fix: one.fix ?? [],
      ...(one.fix?.length && { fixConfidence: toConfidence(one.fixCertainty ?? one.certainty) }),
    })),
    recommendations: conclusions.flatMap(({ advice }) =>
      advice.map(({ action, kubectl: args, helm, command, risk }, index) => ({
        priority: index === 0 ? ('high' as const) : ('medium' as const),
        action: action[language],
        ...(command && { command }),
        ...(helm && { command: `helm ${context ? `--kube-context ${quoteForShell(context)} ` : ''}${helm}` }),
        ...(args && { command: kubectl(args) }),
        ...(risk && { risk: risk[language] }),
      })),
    ),
    limitations: limitations.map((one) => one[language]),
    context: {
      changes: buildChangeTimeline(snapshot, conclusions, language),
      ...(logs && { logs }),
      rollouts: listRollouts(snapshot, language),
      relatedAlerts: [],
      ...(metrics && { alertValues: file.verifyQuotes(metrics.alertValues) }),
      ...(metrics?.charts.length && { charts: metrics.charts }),
      ...(metrics?.callPath.length && { callPath: metrics.callPath }),
      settling: [...candidates.map(getWorkloadRef), ...pending.map(toObjectRef)].filter(
        (resource) => !named.has(toObjectKey(resource)) && snapshot.listed('Pod', resource.namespace),
      ),
      ruledOut: ranked.ruledOut.map((one) => one[language]),
    },
  };

  const isAbnormal = conclusions.length > 0 || candidates.length > 0 || pending.some((one) => one === custom.target);
  const otherwise = isAbsent ? 'absent' : unread.length > 0 ? 'unknown' : 'healthy';
  const nodes = [
    ...snapshot.nodes.map(({ name }) => name),
    ...snapshot.candidates.flatMap(({ unhealthy }) => unhealthy.flatMap(({ node }) => node ?? [])),
  ];
  return {
    report: withReportSummary(report, language),
    isScopeUnread:
      snapshot.nodes.length === 0 &&
      !(['Pod', 'Deployment'] as const).some((kind) => snapshot.listed(kind, snapshot.scope.namespace)),
    observations: file.observations(),
    condition: isAbnormal ? 'abnormal' : otherwise,
    ...(isAbsent && custom.isKindUnknown && { isKindUnknown: true }),
    nodes: [...new Set(nodes)],
  };
}
