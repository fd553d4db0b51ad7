import { loadDecisionPolicyFile } from '@dod/config';
import type { PolicyReplayReport, ShadowReport } from '@dod/console';
import { formatTable, type OutputLine, printResult, styleLine } from '../terminal-output.ts';
import { createApiClient } from './api-client.ts';
import { formatLimitHint, type LearningReportOptions, toLearningReportQuery } from './learning-reports.ts';

type Decision = PolicyReplayReport['items'][number]['after'];

const ACTIONS: Record<Decision['action'], string> = {
  auto_resolve: 'run unattended',
  await_consent: 'run unless someone objects',
  await_approval: 'wait for approval',
  escalate: 'hand over with no plan',
};

const formatTruncationHint = (isComplete: boolean): string[] =>
  isComplete ? [] : ['The window holds more decisions than are read at once. Narrow it with --window or --team.'];

function describeDecision({ action, riskLevel, riskScore, requiredRole, team, forcedBy, autonomy }: Decision): string {
  const role = action === 'await_approval' && `by an ${requiredRole}`;
  const parts = [
    [ACTIONS[action], role].filter(Boolean).join(' '),
    `${riskLevel} risk (${riskScore})`,
    team && `team ${team}`,
    forcedBy && `paged by the rule ${forcedBy}`,
    autonomy === 'shadow' && 'in shadow',
  ];
  return parts.filter(Boolean).join(', ');
}

export async function replayDecisions(
  options: LearningReportOptions & { config?: string; autonomy?: string },
  file?: string,
): Promise<void> {
  const path = file ?? options.config;
  const policy = path === undefined ? undefined : await loadDecisionPolicyFile(path);
  const body = { ...toLearningReportQuery(options), policy, autonomy: options.autonomy };
  const report = await createApiClient(options).post<PolicyReplayReport>('/replay', body);
  const describe = ({ incidentId, title, before, after }: PolicyReplayReport['items'][number]): OutputLine[] => [
    styleLine('bold', `${incidentId}  ${title}`),
    styleLine('red', `  - ${describeDecision(before)}`),
    styleLine('green', `  + ${describeDecision(after)}`),
    styleLine('faint', `    ${after.reasons.join(' ')}`),
  ];
  printResult(options, report, () => [
    ...report.items.flatMap(describe),
    ...formatLimitHint(report),
    `${report.total} of ${report.replayed} decisions differ.`,
    ...formatTruncationHint(report.isComplete),
  ]);
}

export async function showShadowReport(options: LearningReportOptions & { autonomy?: string }): Promise<void> {
  const query = { ...toLearningReportQuery(options), autonomy: options.autonomy };
  const report = await createApiClient(options).get<ShadowReport>('/shadow', query);
  const rows = report.items.map((one) => [
    one.incidentId,
    one.title,
    (one.wouldPage ? 'page, and ' : '') + ACTIONS[one.decision.action],
    [one.resolution ?? 'open', one.verdict].filter(Boolean).join(', '),
    one.plan ?? '',
  ]);
  const counts = Object.entries(report.byAction).map(
    ([action, count]) => `${ACTIONS[action as Decision['action']]}: ${count}`,
  );
  printResult(options, report, () =>
    report.total === 0
      ? ['No incident was decided in shadow in that time.']
      : [
          ...formatTable([['ID', 'TITLE', 'IT WOULD', 'IN FACT', 'PLAN'], ...rows]),
          ...formatLimitHint(report),
          `At autonomy ${report.autonomy}, of ${report.total} incidents it would page for ${report.pages}; ${counts.join('; ')}.`,
          `People called ${report.calledIncorrect} of the diagnoses incorrect.`,
          ...formatTruncationHint(report.isComplete),
        ],
  );
}
